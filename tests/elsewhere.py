"""A stand-in for a GPU: tensors that hold real numbers but are not on the CPU.

As with CUDA, NumPy cannot read them, and an operation may not mix them with CPU tensors, apart
from scalars and indices. They borrow the name of torch's lazy device.
"""

import torch
import torch._lazy.ts_backend
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only

torch._lazy.ts_backend.init()
torch.lazy = torch.cpu  # where checkpointing looks for a device's functions
DEVICE = torch.device("lazy", 0)
MAY_MIX = "copy_", "index", "index_put", "index_put_", "_index_put_impl_"


class Remote(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, held):
        layout = {"strides": held.stride(), "storage_offset": held.storage_offset()}
        self = cls._make_wrapper_subclass(
            cls, held.shape, dtype=held.dtype, device=DEVICE, **layout
        )
        self.held = held
        return self

    @classmethod
    def __torch_dispatch__(cls, func, types, args=(), kwargs=None):
        return Elsewhere().__torch_dispatch__(func, types, args, kwargs)

    def tolist(self):
        return self.held.tolist()

    def numpy(self, *, force=False):
        assert force, "NumPy cannot read another device"
        return self.held.numpy(force=True)


class Elsewhere(TorchDispatchMode):
    """While this is active, `DEVICE` holds `Remote` tensors."""

    steps = 0  # of an optimiser, on that device

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        kwargs, name = dict(kwargs or {}), func.overloadpacket.__name__
        tensors = [x for x in tree_leaves((args, kwargs)) if isinstance(x, torch.Tensor)]
        remote = any(not x.is_cpu for x in tensors)
        if remote and any(x.is_cpu and x.ndim for x in tensors):
            assert name == "copy_" or (name in MAY_MIX and not args[0].is_cpu), (
                f"{name} mixes devices"
            )
        if kwargs.get("device") is not None:
            remote, kwargs["device"] = kwargs["device"].type == DEVICE.type, torch.device("cpu")
        self.steps += remote and name == "_fused_adam_"

        def held(x):
            return x.held if isinstance(x, Remote) else x if x.is_cpu else x.cpu()

        inner_args, inner_kwargs = tree_map_only(torch.Tensor, held, (args, kwargs))
        result = func(*inner_args, **inner_kwargs)
        if name.endswith("_") and result is inner_args[0]:
            return args[0]
        if not remote:
            return result
        with torch.inference_mode(func.is_view and args[0].is_inference()):
            return tree_map_only(torch.Tensor, Remote, result)
