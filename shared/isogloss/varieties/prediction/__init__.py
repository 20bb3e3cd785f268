"""From a trained model and a text to a calibrated, explained answer."""
