#include "client/gesturectl/files/scene.hpp"

#include "protocol/model/names.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_set>

namespace gestured::ctl {
namespace {

constexpr std::size_t max_scene_targets = 200'000;
constexpr std::size_t max_scene_swings = 200'000;
constexpr std::size_t max_ignored = 1000;
constexpr std::size_t max_met_swings = 16;
constexpr double max_slice_ms = 60'000;
constexpr std::size_t max_slice_steps = 1'000'000;
/// Of moving targets times steps, which a small file can make very large.
constexpr std::size_t max_scene_moves = 100'000'000;
constexpr std::uint64_t max_scene_id = (std::uint64_t{1} << 53) - 1;

/// The library says what it refuses, and the file says where.
template <typename Work>
auto blame_for(const JsonValue& value, Work work) {
    try {
        return work();
    } catch (const std::invalid_argument& error) {
        value.refuse(error.what());
    }
}

sweep::Vec3 read_vector(const JsonValue& value, double least = -sweep::max_coordinate) {
    const auto [x, y, z] = value.numbers<3>();
    if (std::min({x, y, z}) < least || std::max({x, y, z}) > sweep::max_coordinate)
        value.refuse(
            fmt::format("each number must be from {} to {}", least, sweep::max_coordinate));
    return {x, y, z};
}

/// Empty if it is left out.
std::vector<JsonValue> list_in(const JsonValue& object, std::string_view key, std::size_t limit) {
    const auto list = object.find(key);
    return list ? list->elements(limit) : std::vector<JsonValue>();
}

double read_size(const JsonValue& value) {
    return value.number(0, sweep::max_coordinate);
}

sweep::Layers read_layers(const std::optional<JsonValue>& value, sweep::Layers otherwise) {
    return value ? static_cast<sweep::Layers>(value->whole_number()) : otherwise;
}

std::vector<sweep::Id> read_ids(const JsonValue& object, std::string_view key) {
    std::vector<sweep::Id> ids;
    for (const JsonValue& id : list_in(object, key, max_ignored))
        ids.push_back(id.whole_number(0, max_scene_id));
    return ids;
}

bool read_flag(const JsonValue& object, std::string_view key) {
    const auto flag = object.find(key);
    return flag && flag->boolean();
}

sweep::Vec3 vector_or_zero(const JsonValue& object, std::string_view key) {
    const auto value = object.find(key);
    return value ? read_vector(*value) : sweep::Vec3{};
}

std::vector<sweep::Vec3> read_points(const JsonValue& list, std::size_t limit = SIZE_MAX) {
    std::vector<sweep::Vec3> points;
    for (const JsonValue& point : list.elements(limit))
        points.push_back(read_vector(point));
    return points;
}

sweep::Quaternion read_rotation(const JsonValue& target) {
    const auto rotation = target.find("rotation");
    if (!rotation)
        return {};
    const auto [x, y, z, w] = rotation->numbers<4>();
    return {x, y, z, w};
}

class TargetReader {
public:
    explicit TargetReader(const ReadObj& read_obj) : read_obj_(read_obj) {}

    Scene::Target read(const JsonValue& value) {
        sweep::Shape shape = read_shape(value);
        const auto owner = value.find("owner");
        return {value.at("id").whole_number(0, max_scene_id), std::move(shape),
                read_layers(value.find("layer"), 1),
                owner ? owner->whole_number(0, max_scene_id) : sweep::no_owner,
                vector_or_zero(value, "move")};
    }

private:
    sweep::Shape read_shape(const JsonValue& target) {
        const auto allow = [&](auto... keys) {
            target.allow_keys({"id", "shape", "layer", "owner", "move", keys...});
        };
        // A misspelt "shape" is named, rather than reported as missing.
        allow("center", "radius", "a", "b", "half_extents", "rotation", "position", "points",
              "vertices", "triangles", "file");
        static constexpr auto kinds = words("sphere", "capsule", "box", "hull", "mesh");
        const std::string_view kind = kinds[target.at("shape").choice(kinds)];
        if (kind == "sphere") {
            allow("center", "radius");
            return sweep::Sphere{read_vector(target.at("center")), read_size(target.at("radius"))};
        }
        if (kind == "capsule") {
            allow("a", "b", "radius");
            return sweep::Capsule{read_vector(target.at("a")), read_vector(target.at("b")),
                                  read_size(target.at("radius"))};
        }
        if (kind == "box") {
            allow("center", "half_extents", "rotation");
            return sweep::Box{read_vector(target.at("center")),
                              read_vector(target.at("half_extents"), 0), read_rotation(target)};
        }
        if (kind == "hull") {
            allow("points", "position", "rotation");
            const auto points = read_points(target.at("points"), sweep::max_hull_points);
            return sweep::HullInstance{
                blame_for(target.at("points"), [&] { return sweep::ConvexHull(points); }),
                vector_or_zero(target, "position"), read_rotation(target)};
        }
        allow("vertices", "triangles", "file", "position", "rotation");
        const auto file = target.find("file");
        if (file && (target.find("vertices") || target.find("triangles")))
            file->refuse("a mesh has either a file, or vertices and triangles");
        return sweep::MeshInstance{file ? mesh_in_file(*file) : listed_mesh(target),
                                   vector_or_zero(target, "position"), read_rotation(target)};
    }

    static sweep::TriangleMesh listed_mesh(const JsonValue& target) {
        const std::vector<sweep::Vec3> vertices = read_points(target.at("vertices"));
        if (vertices.empty())
            target.at("vertices").refuse("is empty");
        std::vector<sweep::TriangleIndices> triangles;
        for (const JsonValue& triangle : target.at("triangles").elements()) {
            const std::vector<JsonValue> corners = triangle.elements();
            if (corners.size() != 3)
                triangle.refuse("must be three indices of vertices");
            const auto index = [&](std::size_t i) {
                return static_cast<std::uint32_t>(corners[i].whole_number(0, vertices.size() - 1));
            };
            triangles.push_back({index(0), index(1), index(2)});
        }
        return blame_for(target.at("triangles"),
                         [&] { return sweep::TriangleMesh(vertices, triangles); });
    }

    sweep::TriangleMesh mesh_in_file(const JsonValue& file) {
        const std::string_view name = file.string();
        if (const auto known = meshes_.find(name); known != meshes_.end())
            return known->second;
        const ObjFile obj = file.blame([&] { return read_obj_(name); });
        triangle_count_ += obj.triangles.size();
        if (triangle_count_ > sweep::max_triangles)
            file.refuse(fmt::format("the files hold more than {} triangles", sweep::max_triangles));
        return meshes_.try_emplace(name, obj.vertices, obj.triangles).first->second;
    }

    const ReadObj& read_obj_;
    std::map<std::string_view, sweep::TriangleMesh> meshes_;
    std::size_t triangle_count_ = 0;
};

sweep::ViaPose read_sockets(const JsonValue& value, double t) {
    sweep::ViaPose pose{t, read_vector(value.at("hilt")), read_vector(value.at("tip"))};
    const auto angle = value.find("angle_deg");
    if (value.find("pivot") || value.find("axis") || value.find("velocity") || angle) {
        pose.turn = {read_vector(value.at("pivot")), read_vector(value.at("axis")),
                     vector_or_zero(value, "velocity"),
                     angle ? angle->number(-sweep::max_turn_deg, sweep::max_turn_deg) : 0};
        static sweep::Swing trial({});
        blame_for(value, [&] { trial.begin({pose.hilt, pose.tip, pose.turn}); });
    }
    return pose;
}

Scene::Pose read_pose(const JsonValue& value) {
    value.allow_keys({"hilt", "tip", "pivot", "axis", "velocity", "angle_deg", "via", "forget",
                      "forget_owners"});
    Scene::Pose pose{
        read_sockets(value, 1), {}, read_ids(value, "forget"), read_ids(value, "forget_owners")};
    for (const JsonValue& via : list_in(value, "via", sweep::max_via_poses)) {
        via.allow_keys({"t", "hilt", "tip", "pivot", "axis", "velocity", "angle_deg"});
        const double t = via.at("t").number(0, 1);
        if (!pose.via.empty() && t < pose.via.back().t)
            via.at("t").refuse("is less than the t before it; give the poses in order");
        pose.via.push_back(read_sockets(via, t));
    }
    return pose;
}

Scene::Filter read_filter(const JsonValue& value) {
    return {read_layers(value.find("mask"), sweep::all_layers), read_ids(value, "ignore"),
            read_ids(value, "ignore_owners"), read_flag(value, "skip_initial_contacts")};
}

sweep::Blade read_blade(const JsonValue& swing) {
    sweep::Blade blade{.earliest_only = read_flag(swing, "earliest_only"),
                       .blocked_by = read_layers(swing.find("blocked_by"), 0)};
    if (swing.find("trace_amount") || swing.find("thickness")) {
        const JsonValue amount = swing.at("trace_amount");
        blade.trace = {static_cast<int>(amount.number(-1, sweep::max_trace_amount))};
        if (blade.trace->trace_amount != amount.number())
            amount.refuse("must be a whole number");
    }
    // Boxes have a thickness and all else has a radius. The other may be given, and is not used.
    const bool boxes = blade.trace && blade.trace->trace_amount >= 0;
    if (boxes || swing.find("thickness"))
        blade.trace->thickness = read_size(swing.at("thickness"));
    if (!boxes || swing.find("radius"))
        blade.radius = read_size(swing.at("radius"));
    return blade;
}

Scene::Swing read_swing(const JsonValue& value, std::size_t number, std::size_t swing_count) {
    value.allow_keys({"radius", "poses", "mask", "ignore", "ignore_owners", "skip_initial_contacts",
                      "earliest_only", "trace_amount", "thickness", "blocked_by", "meets"});
    Scene::Swing swing{read_blade(value), read_filter(value)};
    for (const JsonValue& pose : value.at("poses").elements()) {
        swing.poses.push_back(read_pose(pose));
        if (swing.poses.size() == 1 && !swing.poses[0].via.empty())
            pose.at("via").refuse(
                "no step leads to the first pose; put these on the pose that they lead to");
    }
    if (swing.poses.empty())
        value.at("poses").refuse("is empty; a step needs two poses");
    for (const JsonValue& other : list_in(value, "meets", max_met_swings))
        if (swing.meets.emplace_back(other.whole_number(0, swing_count - 1)) == number)
            other.refuse("a swing cannot meet itself");
    return swing;
}

sweep::Camera read_camera(const JsonValue& value) {
    value.allow_keys({"view_projection", "depth", "y_down"});
    static constexpr auto depths = words("minus_one_to_one", "zero_to_one", "one_to_zero");
    const auto depth = value.find("depth");
    return {value.at("view_projection").numbers<16>(),
            static_cast<sweep::Depth>(depth ? depth->choice(depths) : 0),
            read_flag(value, "y_down")};
}

Scene::Slice read_slice(const JsonValue& value) {
    value.allow_keys({"radius", "camera", "fps", "path", "mask", "ignore", "ignore_owners",
                      "skip_initial_contacts"});
    const auto microseconds = [](double ms) {
        return std::chrono::microseconds(std::llround(ms * 1000));
    };
    const auto radius = value.find("radius"), camera = value.find("camera");
    Scene::Slice slice{radius ? read_size(*radius) : 0,
                       camera ? std::optional(read_camera(*camera)) : std::nullopt,
                       read_filter(value),
                       {},
                       microseconds(1000 / value.at("fps").number(1, 1000))};
    const sweep::World trial;
    for (const JsonValue& point : value.at("path").elements()) {
        point.allow_keys({"ms", "point"});
        const auto time = microseconds(point.at("ms").number(0, max_slice_ms));
        if (!slice.path.empty() && time < slice.path.back().time)
            point.at("ms").refuse("is less than the ms before it; give the points in order");
        if (!camera) {
            slice.path.push_back({read_vector(point.at("point")), time});
            continue;
        }
        const auto [x, y] = point.at("point").numbers<2>();
        slice.path.push_back({{x, y, 0}, time});
        blame_for(point, [&] {
            trial.pick(*slice.camera, {slice.path.back().place.x, slice.path.back().place.y});
        });
    }
    if (slice.path.size() < 2)
        value.at("path").refuse("needs two points or more");
    return slice;
}

} // namespace

sweep::Shape Scene::Target::after(double steps) const {
    const sweep::Vec3 travel = move * steps;
    return std::visit(
        [&](auto moved) -> sweep::Shape {
            if constexpr (requires { moved.center; })
                moved.center = moved.center + travel;
            else if constexpr (requires { moved.position; })
                moved.position = moved.position + travel;
            else
                moved = {moved.a + travel, moved.b + travel, moved.radius};
            return moved;
        },
        shape);
}

std::size_t Scene::Slice::steps() const {
    return static_cast<std::size_t>((path.back().time - std::chrono::microseconds(1)) / step_time) +
           1;
}

std::size_t Scene::most_steps() const {
    std::size_t most = 0;
    for (const Swing& swing : swings)
        most = std::max(most, swing.poses.size() - 1);
    for (const Slice& slice : slices)
        most = std::max(most, slice.steps());
    return most;
}

Scene read_scene(const JsonFile& file, const ReadObj& read_obj) {
    const JsonValue root = file.root();
    root.allow_keys({"targets", "swings", "slices"});
    Scene scene;
    std::size_t all_steps = 0, slice_steps = 0;
    const std::vector<JsonValue> swings = list_in(root, "swings", max_scene_swings);
    for (const JsonValue& value : swings)
        all_steps +=
            scene.swings.emplace_back(read_swing(value, scene.swings.size(), swings.size()))
                .poses.size() -
            1;
    for (const JsonValue& value : list_in(root, "slices", max_scene_swings)) {
        slice_steps += scene.slices.emplace_back(read_slice(value)).steps();
        if (slice_steps > max_slice_steps)
            value.refuse(fmt::format("the slices take more than {} steps", max_slice_steps));
    }
    all_steps += slice_steps;
    const auto most_steps = static_cast<double>(scene.most_steps());

    std::unordered_set<sweep::Id> ids;
    sweep::World trial;
    trial.add(0, sweep::Sphere{});
    std::size_t all_moves = 0;
    TargetReader reader(read_obj);
    for (const JsonValue& value : list_in(root, "targets", max_scene_targets)) {
        const Scene::Target& target = scene.targets.emplace_back(reader.read(value));
        if (!ids.insert(target.id).second)
            value.at("id").refuse(fmt::format("another target has the id {}", target.id));
        blame_for(value, [&] { trial.teleport(0, target.shape); });
        if (!target.moves())
            continue;
        blame_for(value.at("move"), [&] { trial.teleport(0, target.after(most_steps)); });
        all_moves += all_steps;
        if (all_moves > max_scene_moves)
            value.at("move").refuse(
                fmt::format("moving targets times steps is over the limit of {}", max_scene_moves));
    }
    return scene;
}

} // namespace gestured::ctl
