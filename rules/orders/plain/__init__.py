"""Orders in plain words, put into the order language, which then reads them."""
