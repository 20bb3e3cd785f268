"""Reading an audit's table: its columns, classes, varieties and labels."""
