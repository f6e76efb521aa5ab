#include "tests/unit/sweep/real_data.hpp"

#include <filesystem>
#include <fstream>
#include <set>

namespace oracle {
namespace {

std::filesystem::path folder() {
    if (const char* const named = std::getenv("GESTURED_SWINGS"))
        return named;
    const char* const source = std::getenv("GESTURED_SOURCE");
    return std::filesystem::path(source ? source : ".") / "../shared/swings";
}

} // namespace

std::optional<Level> read_dungeon() {
    std::ifstream file(folder() / "dungeon.obj");
    if (!file)
        return std::nullopt;
    Level level;
    for (char kind = 0; file >> kind;) {
        Vec3 numbers{};
        file >> numbers.x >> numbers.y >> numbers.z;
        const auto index = [](double number) { return static_cast<std::uint32_t>(number) - 1; };
        if (kind == 'v')
            level.vertices.push_back(numbers);
        else
            level.triangles.push_back({index(numbers.x), index(numbers.y), index(numbers.z)});
    }
    return level;
}

Level bumpy_ground(std::uint32_t cells) {
    Dice dice(11);
    Level level;
    const std::uint32_t side = cells + 1;
    for (std::uint32_t row = 0; row < side; ++row)
        for (std::uint32_t column = 0; column < side; ++column) {
            const double x = 0.5 * row, z = 0.5 * column;
            level.vertices.push_back(
                {x, std::sin(x / 3) * std::cos(z / 4) + dice.between(-0.1, 0.1), z});
            if (const std::uint32_t first = row * side + column; row < cells && column < cells) {
                level.triangles.push_back({first, first + 1, first + side});
                level.triangles.push_back({first + 1, first + side + 1, first + side});
            }
        }
    return level;
}

std::vector<std::vector<Pose>> read_clips() {
    std::set<std::filesystem::path> paths;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder(), absent))
        if (entry.path().extension() == ".csv")
            paths.insert(entry.path());
    std::vector<std::vector<Pose>> clips;
    for (const std::filesystem::path& path : paths) {
        std::ifstream file(path);
        std::vector<Pose>& clip = clips.emplace_back();
        const auto read = [&](Vec3& v) {
            for (double* coordinate : {&v.x, &v.y, &v.z})
                (file >> *coordinate).ignore();
            return !file.fail();
        };
        for (Pose pose; read(pose.hilt) && read(pose.tip);)
            clip.push_back(pose);
    }
    return clips;
}

} // namespace oracle
