"""What `/roll`, `/resolve` and `/odds` share: carrying out a request, and its controls."""
