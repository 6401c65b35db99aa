"""What a policy sees and may do: columns, encoders and the table of interfaces."""
