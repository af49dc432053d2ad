"""What answers share in order to show themselves: phrases, lines of a listing, JSON and pictures."""
