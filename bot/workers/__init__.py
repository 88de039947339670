"""The worker processes, which keep resolving and drawing off the event loop."""
