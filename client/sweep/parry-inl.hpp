// Part of search.cpp: when two turning blades first touch, by conservative advancement.

/// A leg, with its time and its speeds counted in steps.
struct TimedLeg {
    const Leg& leg;
    Motion motion = leg.motion();
    Limits limits = motion.limits();
    double pace = leg.period.pace();

    Ends at(double t) const {
        Ends ends = motion.at(clamp((t - leg.period.start) * pace, 0, 1));
        ends.hilt.velocity = ends.hilt.velocity * pace;
        ends.tip.velocity = ends.tip.velocity * pace;
        return ends;
    }
    double speed() const { return limits.speed * pace; }
    double acceleration() const { return limits.acceleration * square(pace); }
};

/// Two blades that are apart.
struct BladePair {
    const Ends &mine, &theirs;
    Vec3 normal; ///< From theirs to mine
    double reach, acceleration;

    /// How the normal must change to stay at right angles to each blade that is nearest somewhere
    /// between its ends.
    Vec3 tilt(bool within_mine, bool within_theirs) const {
        const Vec3 a = mine.segment().span, b = theirs.segment().span;
        const auto follow = [&](const Ends& ends, const Vec3& span, const Vec3& way) {
            const double leverage = dot(way, span);
            if (square(leverage) <= 1e-12 * square(way) * square(span))
                return Vec3{};
            return way * (dot(normal, ends.hilt.velocity - ends.tip.velocity) / leverage);
        };
        if (within_mine && within_theirs)
            return follow(mine, a, cross(normal, b)) + follow(theirs, b, cross(normal, a));
        return within_mine ? follow(mine, a, a) : within_theirs ? follow(theirs, b, b) : Vec3{};
    }

    /// For how long each end of mine stays above each of theirs, along `normal + tilt dt`.
    double time_apart(const Vec3& tilt, double window) const {
        const double bend = acceleration * (1 + window * length(tilt)) + reach * square(tilt);
        double time = window;
        for (const End& own : {mine.hilt, mine.tip})
            for (const End& other : {theirs.hilt, theirs.tip}) {
                const Vec3 apart = own.position - other.position,
                           velocity = own.velocity - other.velocity;
                const Height height{std::max(dot(normal, apart) - reach, 0.0),
                                    dot(normal, velocity) + dot(tilt, apart),
                                    dot(tilt, velocity) - bend / 2};
                time = std::min(time, height.time_left());
            }
        return time;
    }
};

inline std::optional<Contact> legs_meet(const TimedLeg& mine, const TimedLeg& theirs, double radius,
                                        double their_radius, double start, double end) {
    const double speed = mine.speed() + theirs.speed();
    const double size =
        manhattan(mine.leg.from.segment().span) + manhattan(theirs.leg.from.segment().span);
    const double skin = skin_for(size, mine.limits.speed + theirs.limits.speed),
                 reach = radius + their_radius + skin;
    for (double t = start; t <= end;) {
        const Ends own = mine.at(t), other = theirs.at(t);
        const Vec3 center = other.segment().at(0.5);
        const SegmentCore core{other.segment().span * 0.5};
        const Segment blade = shifted(own.segment(), -center);
        const Nearest nearest = core.first_of_equals(blade, core.nearest(blade));
        const double place = core.place_of(nearest.on_core);
        const double distance = length(nearest.offset), gap = distance - reach;
        if (has_arrived(gap, skin)) {
            const Vec3 velocity = lerp(own.hilt.velocity, own.tip.velocity, nearest.along) -
                                  lerp(other.hilt.velocity, other.tip.velocity, (place + 1) / 2);
            Contact contact = touch(core, their_radius, nearest, t, {blade.span, velocity});
            contact.point = contact.point + center;
            return contact;
        }
        const BladePair pair{own, other, nearest.offset * (1 / distance), reach,
                             mine.acceleration() + theirs.acceleration()};
        const double window = end + 1e-12 - t;
        const Vec3 tilt =
            pair.tilt(nearest.along > 0 && nearest.along < 1, std::abs(place) < 1 - negligible);
        const double step = std::max(
            {pair.time_apart(tilt, window), pair.time_apart({}, window), gap / (speed + tiny)});
        t = std::max(t + step, std::nextafter(t, infinity));
    }
    return std::nullopt;
}

inline std::optional<Contact> find_blade_contact(const BladePath& path, const BladePath& other,
                                                 double until) {
    for (auto mine = path.legs.begin(), theirs = other.legs.begin();
         mine != path.legs.end() && theirs != other.legs.end();) {
        const double start = std::max(mine->period.start, theirs->period.start);
        const double end = std::min({mine->period.end(), theirs->period.end(), until});
        if (const auto contact =
                legs_meet({*mine}, {*theirs}, path.radius, other.radius, start, end))
            return contact;
        ++(mine->period.end() < theirs->period.end() ? mine : theirs);
    }
    return std::nullopt;
}
