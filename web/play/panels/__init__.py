"""What the play page is told. All of it is made from the seat's view."""
