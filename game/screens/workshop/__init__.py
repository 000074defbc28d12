"""The workshop: choosing or sketching an aircraft, and editing it."""
