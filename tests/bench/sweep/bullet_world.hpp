#pragma once

#include <gestured/sweep.hpp>

#include <btBulletCollisionCommon.h>

#include <vector>

namespace bench {

using namespace gestured::sweep;

/// Where Bullet's form of a shape is: its capsules lie along y.
btTransform placement(const Shape& shape);
std::unique_ptr<btConvexShape> bullet_shape(const Shape& shape);
btVector3 to_bullet(Vec3 v);

/// Bullet set up for queries alone: it keeps no overlapping pairs and looks for none, and its tree
/// is optimised.
class BulletWorld {
public:
    struct Object {
        std::unique_ptr<btCollisionShape> shape;
        btTransform placement;
    };

    explicit BulletWorld(std::vector<Object> objects);
    explicit BulletWorld(const std::vector<Shape>& shapes);

    void move(Id id, const btTransform& to);

    std::optional<Hit> ray(const btVector3& from, const btVector3& to) const;
    /// From each placement to the next, until something is hit.
    std::optional<Hit> sweep(const btConvexShape& shape, std::span<const btTransform> way) const;

private:
    std::vector<Object> given_;
    std::vector<btCollisionObject> objects_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btNullPairCache no_pairs_;
    btDbvtBroadphase broadphase_{&no_pairs_};
    btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

} // namespace bench
