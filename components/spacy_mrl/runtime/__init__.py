"""Prediction with NumPy and ONNX Runtime: features, graphs and decoding."""
