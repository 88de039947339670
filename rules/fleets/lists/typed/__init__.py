"""Fleet lists as people type them: lines, headings and sentences."""
