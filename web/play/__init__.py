"""The play page of `hegemon serve`."""
