"""An encoder of BERT's shape on ONNX Runtime, in float32 or int8."""
