"""What the board is doing: each activity joins senses, rules, views and storage for one job."""
