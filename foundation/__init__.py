"""What every floor stands on: refusals, names, rates, background work and news."""
