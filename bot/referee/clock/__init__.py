"""When a turn is due: schedules, deadlines, reminders and being away."""
