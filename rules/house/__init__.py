"""House rules: a server's own figures and scenarios, read from TOML. They are only ever data."""
