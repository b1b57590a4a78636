"""The geometry to 120 digits, worked out on the sphere or hyperboloid itself.

It shares no formula with the package. A point is lifted to the quadric <P, P> = 1 / k, where
<P, Q> = P[0] Q[0] / k + P[1:] . Q[1:], and every operation is a reflection, a rotation in a
plane or a normalised sum there. Vectors are NumPy arrays of mpmath numbers.
"""

import numpy as np
from mpmath import mp, mpf

mp.dps = 120


def precise(values):
    return np.vectorize(mpf, otypes=[object])(np.asarray(values, dtype=float))


class Reference:
    """Each method has the name and arguments of a function in kgcn.geometry, without k."""

    def __init__(self, k):
        self.k = mpf(k) or mpf("1e-50")
        self.root = mp.sqrt(abs(self.k))

    def _trig(self, name, t):
        return getattr(mp, name if self.k > 0 else name + "h")(self.root * t)

    def _inner(self, p, q):
        return p[0] * q[0] / self.k + p[1:] @ q[1:]

    def _length(self, u):
        return mp.sqrt(abs(self._inner(u, u)))

    def _factor(self, x):
        return 2 / (1 + self.k * (x @ x))

    def _up(self, x):
        return np.append(self._factor(x) - 1, x * self._factor(x))

    def _down(self, p):
        return p[1:] / (1 + p[0])

    def _velocity_up(self, x, v):
        rate = -self.k * self._factor(x) ** 2 * (x @ v)
        return np.append(rate, v * self._factor(x) + x * rate)

    def _velocity_down(self, p, u):
        return (u[1:] - self._down(p) * u[0]) / (1 + p[0])

    def _slide(self, x, q):
        """Two half turns, about the origin and about the point halfway to x."""
        origin = self._up(0 * x)
        for centre in origin, origin + self._up(x):
            q = centre * (2 * self._inner(centre, q) / self._inner(centre, centre)) - q
        return q

    def mobius_add(self, x, y):
        return self._down(self._slide(x, self._up(y)))

    def gyration(self, u, v, w):
        moved = self._slide(u, self._slide(v, np.append(mpf(0), w)))
        return self._slide(-self.mobius_add(u, v), moved)[1:]

    def dist(self, x, y):
        return 2 * self._trig("asin", self._length(self._up(x) - self._up(y)) / 2) / self.root

    def pairwise_dist(self, xs, ys):
        return np.array([[self.dist(x, y) for y in ys] for x in xs])

    def expmap(self, x, v):
        u = self._velocity_up(x, v)
        if not (t := self._length(u)):
            return x
        sin = self._trig("sin", t) / self.root
        return self._down(self._up(x) * self._trig("cos", t) + u * (sin / t))

    def logmap(self, x, y):
        if (x == y).all():
            return 0 * x
        p, q = self._up(x), self._up(y)
        u = q - p * (self.k * self._inner(p, q))
        return self._velocity_down(p, u * (self.dist(x, y) / self._length(u)))

    def expmap0(self, v):
        return self.expmap(0 * v, v)

    def logmap0(self, x):
        return self.logmap(0 * x, x)

    def geodesic(self, t, x, y):
        return self.expmap(x, self.logmap(x, y) * t)

    def mobius_scale(self, r, x):
        return self.geodesic(r, 0 * x, x)

    def transport(self, x, y, v):
        p, q, u = self._up(x), self._up(y), self._velocity_up(x, v)
        turn = self.k * self._inner(q, u) / (1 + self.k * self._inner(p, q))
        return self._velocity_down(q, u - (p + q) * turn)

    def gyromidpoint(self, xs, weights):
        total = weights @ np.array([self._up(x) for x in xs])
        return self._down(total / (self.root * self._length(total)))

    def right_matmul(self, xs, w):
        return np.array([self.expmap0(self.logmap0(x) @ w) for x in xs])

    def left_matmul(self, a, xs):
        return np.array([self.mobius_scale(row.sum(), self.gyromidpoint(xs, row)) for row in a])

    def hyperplane_logits(self, xs, ps, normals):
        def logit(x, p, a):
            size = mp.sqrt(a @ a)
            normal = self._velocity_up(p, a / (size * self._factor(p)))
            return 2 * size * self._trig("asin", self._inner(self._up(x), normal)) / self.root

        return np.array([[logit(x, p, a) for p, a in zip(ps, normals, strict=True)] for x in xs])
