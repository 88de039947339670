"""What players read, and the outbox that delivers it. It knows nothing of Discord."""
