"""Club nights, knockouts, ACC tournaments and leagues: results go in, and fixtures come out.

Entrants are numbered from 0, in the order that they entered. The draw, and a league's calendar, are passed in.
"""
