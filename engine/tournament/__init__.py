"""Club nights, knockouts, ACC tournaments and leagues: results go in, and fixtures come out.

Entrants are numbered from 0, as they entered. The draw, and a league's calendar, are passed in.
"""
