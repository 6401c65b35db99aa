"""The gauntlet: twelve fixed matches, their score and rating, and the leaderboard."""
