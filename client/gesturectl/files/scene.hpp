#pragma once

#include "client/gesturectl/files/obj_file.hpp"
#include "protocol/base/json_file.hpp"

namespace gestured::ctl {

inline constexpr std::size_t max_scene_bytes = 32 << 20;

/// A scene file, checked so far that playing it cannot fail.
struct Scene {
    struct Target {
        sweep::Id id;
        sweep::Shape shape;
        sweep::Layers layers;
        sweep::Id owner;
        sweep::Vec3 move; ///< In each step

        bool moves() const { return move != sweep::Vec3{}; }
        sweep::Shape after(double steps) const;
    };

    struct Filter {
        sweep::Layers mask;
        std::vector<sweep::Id> ignore, ignore_owners;
        bool skip_initial_contacts;

        sweep::Filter view() const { return {mask, ignore, ignore_owners, skip_initial_contacts}; }
    };

    struct Pose {
        sweep::ViaPose own;
        std::vector<sweep::ViaPose> via;
        std::vector<sweep::Id> forget, forget_owners; ///< Before the step that leads here

        sweep::Pose view() const { return {own.hilt, own.tip, own.turn, via}; }
    };

    struct Swing {
        sweep::Blade blade;
        Filter filter;
        std::vector<Pose> poses;        ///< One or more
        std::vector<std::size_t> meets; ///< Other swings
    };

    struct Slice {
        struct Point {
            sweep::Vec3 place;
            std::chrono::microseconds time;
        };

        double radius;
        std::optional<sweep::Camera> camera;
        Filter filter;
        std::vector<Point> path; ///< Two or more, in time order
        std::chrono::microseconds step_time;

        std::size_t steps() const;
    };

    /// Of the longest swing or slice.
    std::size_t most_steps() const;

    std::vector<Target> targets;
    std::vector<Swing> swings;
    std::vector<Slice> slices;
};

/// Reads the file that a mesh names. It is asked once for each name.
using ReadObj = std::function<ObjFile(std::string_view name)>;

Scene read_scene(const JsonFile& file, const ReadObj& read_obj);

} // namespace gestured::ctl
