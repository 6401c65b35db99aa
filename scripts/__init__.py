"""The `hegemon` command, one file to a subcommand. Internal."""
