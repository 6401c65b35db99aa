"""`hegemon serve`: a person plays a seat in the browser."""
