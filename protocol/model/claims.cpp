#include "protocol/model/claims.hpp"

#include "protocol/model/names.hpp"

#include <fmt/format.h>

namespace gestured {

std::string describe(const Claim& claim) {
    const std::string_view zone = claim.area == whole_screen ? "" : " in a zone";
    if (claim.fingers >= least_counted_fingers)
        return fmt::format("{} fingers{}", claim.fingers, zone);
    if (claim.edge != Edge::none)
        return fmt::format("{} edge{}", name_of(claim.edge), zone);
    if (claim.fingers == 0)
        return fmt::format("{}{}", name_of(claim.type), zone);
    return fmt::format("{}-finger {}{}", claim.fingers, name_of(claim.type), zone);
}

} // namespace gestured
