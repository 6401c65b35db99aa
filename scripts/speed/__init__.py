"""What `hegemon bench` measures."""
