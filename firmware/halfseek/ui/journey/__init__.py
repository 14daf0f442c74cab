"""The parts of the journey. A tight board goes without `progress` and `worlds`: one stop needs neither."""
