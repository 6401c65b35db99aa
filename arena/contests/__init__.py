"""Planning contests and playing them."""
