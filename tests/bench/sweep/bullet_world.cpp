#include "tests/bench/sweep/bullet_world.hpp"

#include "tests/unit/sweep/oracle.hpp"

namespace bench {
namespace {

btScalar scalar(double value) {
    return static_cast<btScalar>(value);
}

Hit hit_of(const btCollisionObject& object, double t, const btVector3& point,
           const btVector3& normal) {
    return {static_cast<Id>(object.getUserIndex()),
            t,
            {point.x(), point.y(), point.z()},
            {normal.x(), normal.y(), normal.z()}};
}

std::vector<BulletWorld::Object> objects_of(const std::vector<Shape>& shapes) {
    std::vector<BulletWorld::Object> objects;
    objects.reserve(shapes.size());
    for (const Shape& shape : shapes)
        objects.push_back({bullet_shape(shape), placement(shape)});
    return objects;
}

} // namespace

btVector3 to_bullet(Vec3 v) {
    return {scalar(v.x), scalar(v.y), scalar(v.z)};
}

btTransform placement(const Shape& shape) {
    btQuaternion turn = btQuaternion::getIdentity();
    if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        turn = shortestArcQuat({0, 1, 0}, to_bullet(capsule->b - capsule->a).normalized());
    } else if (const auto* box = std::get_if<Box>(&shape)) {
        const auto& [x, y, z, w] = box->rotation;
        turn = {scalar(x), scalar(y), scalar(z), scalar(w)};
    }
    return btTransform(turn, to_bullet(oracle::middle(shape)));
}

std::unique_ptr<btConvexShape> bullet_shape(const Shape& shape) {
    if (const auto* sphere = std::get_if<Sphere>(&shape))
        return std::make_unique<btSphereShape>(scalar(sphere->radius));
    if (const auto* capsule = std::get_if<Capsule>(&shape))
        return std::make_unique<btCapsuleShape>(scalar(capsule->radius),
                                                scalar(oracle::norm(capsule->b - capsule->a)));
    auto box = std::make_unique<btBoxShape>(to_bullet(std::get<Box>(shape).half_extents));
    box->setMargin(0.001F); // The default rounds its edges off by 4 cm
    return box;
}

BulletWorld::BulletWorld(const std::vector<Shape>& shapes) : BulletWorld(objects_of(shapes)) {}

BulletWorld::BulletWorld(std::vector<Object> objects)
    : given_(std::move(objects)), objects_(given_.size()) {
    broadphase_.m_deferedcollide = true;
    for (std::size_t i = 0; i < given_.size(); ++i) {
        objects_[i].setCollisionShape(given_[i].shape.get());
        objects_[i].setWorldTransform(given_[i].placement);
        objects_[i].setUserIndex(static_cast<int>(i));
        world_.addCollisionObject(&objects_[i]);
    }
    broadphase_.optimize();
}

void BulletWorld::move(Id id, const btTransform& to) {
    objects_[id].setWorldTransform(to);
    world_.updateSingleAabb(&objects_[id]);
}

std::optional<Hit> BulletWorld::ray(const btVector3& from, const btVector3& to) const {
    btCollisionWorld::ClosestRayResultCallback result(from, to);
    world_.rayTest(from, to, result);
    if (!result.hasHit())
        return std::nullopt;
    return hit_of(*result.m_collisionObject, result.m_closestHitFraction, result.m_hitPointWorld,
                  result.m_hitNormalWorld);
}

std::optional<Hit> BulletWorld::sweep(const btConvexShape& shape,
                                      std::span<const btTransform> way) const {
    const auto steps = static_cast<double>(way.size() - 1);
    for (std::size_t i = 0; i + 1 < way.size(); ++i) {
        btCollisionWorld::ClosestConvexResultCallback result(way[i].getOrigin(),
                                                             way[i + 1].getOrigin());
        world_.convexSweepTest(&shape, way[i], way[i + 1], result);
        if (result.hasHit())
            return hit_of(*result.m_hitCollisionObject,
                          (static_cast<double>(i) + result.m_closestHitFraction) / steps,
                          result.m_hitPointWorld, result.m_hitNormalWorld);
    }
    return std::nullopt;
}

} // namespace bench
