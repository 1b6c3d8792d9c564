"""From PyTorch to the int8 graphs of `runtime`, and back to a network that can be trained."""

import json
import warnings
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from ..bert import EPSILON, BertSize
from .labels import Labels
from .network import JointNetwork, tag_scores
from .pieces import Array, PieceTable, quantise
from .runtime import Int8Network
from .skimmer import Skimmer

_OPSET, _IR_VERSION, _FUSED = 17, 8, "com.microsoft"
# Processors without VNNI add two products in 16 bits, which full 8-bit weights can overflow.
_WEIGHT_LIMIT = 63
_SCALES = ".scales"
_LABELLED = ("tagger.", "pairs.types.", "pairs.output.")


def compile_network(
    network: JointNetwork, table: PieceTable, labels: Labels, skimmer: Skimmer | None = None
) -> Int8Network:
    width = network.bert.size.width
    states, spans = torch.zeros(5, width), torch.tensor([[0, 0, 1], [2, 3, 1], [4, 4, 1]])
    pairs = torch.tensor([[0, 1], [1, 2]])
    graphs = compile_encoder(network, table, labels).graphs
    graphs["pairs"] = _trace(_Relate(network), states=states, mentions=spans, pairs=pairs)
    if skimmer:
        shapes, firsts = torch.tensor([0, 1, 1, 2, 0]), torch.tensor([1, 2])
        graphs["skimmer"] = _trace(_Skim(skimmer), vectors=states, shapes=shapes, firsts=firsts)
    return Int8Network(table, labels, graphs)


def compile_encoder(network: JointNetwork, table: PieceTable, labels: Labels) -> Int8Network:
    """One that can only `encode`. It takes a fraction of the time to compile."""
    return Int8Network(table, labels, {"encoder": _EncoderGraph(network).model.SerializeToString()})


def restore_network(compiled: Int8Network, labels: Labels) -> JointNetwork:
    """A network with the compiled one's weights, but for those that belong to its labels."""
    encoder, pairs = (onnx.load_from_string(compiled.graphs[name]) for name in ("encoder", "pairs"))
    network = JointNetwork(BertSize(**json.loads(encoder.doc_string)), labels)
    stored = _constants(encoder) | _pair_weights(pairs)
    for name, parameter in network.state_dict().items():
        if not name.startswith(_LABELLED):
            scales = stored.get(name + _SCALES)
            weights = stored[name] if scales is None else (stored[name] * scales).T
            parameter.copy_(torch.tensor(weights))
    return network


def _constants(model: onnx.ModelProto) -> dict[str, Array]:
    return {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}


def _pair_weights(model: onnx.ModelProto) -> dict[str, Array]:
    """The weights of the traced pair head, named as the encoder's graph names its own."""
    constants = _constants(model)
    weights = {name.replace("head.", "pairs."): value for name, value in constants.items()}
    # Tracing renames the matrices, but the node that uses one is named after its layer.
    for node in model.graph.node:
        if node.op_type == "MatMulInteger":
            name, matrix = f"pairs.{node.name.split('/')[2]}.weight", node.input[1]
            weights[name] = constants[matrix]
            weights[name + _SCALES] = constants[matrix.replace("_quantized", "_scale")]
    return weights


class _EncoderGraph:
    """The encoder and tagger in ONNX Runtime's fused operators, which tracing does not find."""

    def __init__(self, network: JointNetwork) -> None:
        self._weights = {name: value.numpy() for name, value in network.state_dict().items()}
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        size, zero = network.bert.size, self._constant("zero", numpy.array([0]))

        table = self._weight("bert.positions.weight")
        positions = self._add("Slice", table, zero, self._add("Shape", "shapes"), zero)
        shapes = self._add("Gather", self._weight("shapes.weight"), "shapes")
        states = self._add("Unsqueeze", self._add("Add", "vectors", shapes), zero)
        states = self._normalise("bert.norm", states, self._add("Unsqueeze", positions, zero))
        for i in range(size.depth):
            states = self._layer(f"bert.layers.{i}", states, size.heads)
        self._add("Gather", self._add("Squeeze", states, zero), "firsts", outputs=["states"])

        tagger = self._weight("tagger.weight"), self._weight("tagger.bias")
        logits = self._add("Gemm", "states", *tagger, transB=1)
        parts = self._constant("parts", numpy.array([network.tagger.out_features - 1, 1]))
        self._add("Split", logits, parts, outputs=["tags", "joins"], axis=1)
        scores = self._add("Softmax", "tags"), self._add("Sigmoid", "joins")
        self._add("Concat", *scores, outputs=["scores"], axis=1)

        declare, floats, integers = (
            helper.make_tensor_value_info,
            TensorProto.FLOAT,
            TensorProto.INT64,
        )
        inputs = [
            declare("vectors", floats, ["pieces", size.width]),
            declare("shapes", integers, ["pieces"]),
            declare("firsts", integers, ["words"]),
        ]
        outputs = [declare(name, floats, ["words", None]) for name in ("scores", "states")]
        self.model = helper.make_model(
            helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants),
            opset_imports=[helper.make_opsetid("", _OPSET), helper.make_opsetid(_FUSED, 1)],
            ir_version=_IR_VERSION,
            doc_string=json.dumps(asdict(size)),
        )

    def _layer(self, name: str, states: str, heads: int) -> str:
        roles = [f"{name}.{role}" for role in ("queries", "keys", "values")]
        self._add("Split", self._linear(f"{name}.attention", states), outputs=roles, axis=2)
        attended = self._add("MultiHeadAttention", *roles, domain=_FUSED, num_heads=heads)
        states = self._normalise(
            f"{name}.merge_norm", self._linear(f"{name}.merge", attended), states
        )
        inner = self._add("Gelu", self._linear(f"{name}.expand", states), domain=_FUSED)
        return self._normalise(
            f"{name}.contract_norm", self._linear(f"{name}.contract", inner), states
        )

    def _linear(self, name: str, states: str) -> str:
        values, scales = quantise(self._weights[f"{name}.weight"], _WEIGHT_LIMIT)
        matrix = self._constant(f"{name}.weight", values.T)
        rest = self._constant(matrix + _SCALES, scales), "", self._weight(f"{name}.bias")
        return self._add("DynamicQuantizeMatMul", states, matrix, *rest, domain=_FUSED)

    def _normalise(self, name: str, states: str, skipped: str) -> str:
        summed = self._add("Add", states, skipped)
        weights = self._weight(f"{name}.weight"), self._weight(f"{name}.bias")
        return self._add("LayerNormalization", summed, *weights, epsilon=EPSILON)

    def _weight(self, name: str) -> str:
        return self._constant(name, self._weights[name])

    def _constant(self, name: str, value: Array) -> str:
        self._constants.append(numpy_helper.from_array(value, name))
        return name

    def _add(self, kind: str, *inputs: str, outputs: list[str] | None = None, **fields: Any) -> str:
        outputs = outputs or [f"{kind}.{len(self._nodes)}"]
        self._nodes.append(helper.make_node(kind, inputs, outputs, **fields))
        return outputs[0]


class _Relate(nn.Module):
    """The pair head, for one sentence."""

    def __init__(self, network: JointNetwork) -> None:
        super().__init__()
        self.head = network.pairs

    def forward(self, states: Tensor, mentions: Tensor, pairs: Tensor) -> Tensor:
        return self.head.relate(states, mentions, pairs)


class _Skim(nn.Module):
    def __init__(self, skimmer: Skimmer) -> None:
        super().__init__()
        self.skimmer = skimmer

    def forward(self, vectors: Tensor, shapes: Tensor, firsts: Tensor) -> tuple[Tensor, Tensor]:
        tags, arguments = self.skimmer(vectors, shapes, firsts)
        return tag_scores(tags), arguments.sigmoid()


def _trace(module: nn.Module, **inputs: Tensor) -> bytes:
    """The module in int8, for inputs of any length."""
    from onnxruntime.quantization import quantize_dynamic

    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        path = Path(folder, "graph.onnx")
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            dynamic_axes={name: {0: f"n_{name}"} for name in inputs},
            opset_version=_OPSET,
            dynamo=False,
        )
        quantize_dynamic(path, path, ["MatMul", "Gemm"], per_channel=True, reduce_range=True)
        return path.read_bytes()
