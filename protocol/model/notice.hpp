#pragma once

#include <cstdint>
#include <string_view>

namespace gestured {

/// Why a subscriber may not hear its devices at the moment.
enum class Suspension : std::uint8_t {
    none,
    inactive,   ///< The seat is someone else's, or nobody's
    locked,     ///< The session is locked
    no_logind,  ///< logind cannot be asked whose the seat is
    not_member, ///< The user no longer has the right that the options need
    unknown,    ///< To a client: a reason that a later daemon has added
};

/// News about a subscription itself.
struct Notice {
    enum class Kind : std::uint8_t { suspended, resumed, lost };

    Kind kind = Kind::resumed;
    Suspension reason = Suspension::none; ///< When suspended

    friend bool operator==(Notice, Notice) = default;
};

/// A sentence for people, with the fix where there is one.
std::string_view explain(Suspension reason);

} // namespace gestured
