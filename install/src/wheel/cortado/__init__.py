"""The `cortado` command and papermill support. The kernel itself is Java."""
