"""What the runner and the worker both need. Like the worker, it runs on a bare Python 3.9."""
