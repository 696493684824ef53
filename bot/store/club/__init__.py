"""The record books, leaderboards and club nights."""
