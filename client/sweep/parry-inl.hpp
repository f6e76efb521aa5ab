// Part of search.cpp: when two turning blades first touch, by conservative advancement.

/// A share of a leg, over which its own time runs from 0 to 1.
struct LegPart {
    Motion motion;
    double start, share;
    double pace; ///< Of the leg; 0 for a blade that has stopped
    Limits limits = motion.limits();

    Ends at(double t) const {
        Ends ends = motion.at(start + share * t);
        ends.hilt.velocity = ends.hilt.velocity * share;
        ends.tip.velocity = ends.tip.velocity * share;
        return ends;
    }
    double speed() const { return limits.speed * share; }
    double acceleration() const { return limits.acceleration * square(share); }

    /// In units a step.
    Vec3 velocity_at(double t, double along) const {
        const Ends ends = motion.at(start + share * t);
        return lerp(ends.hilt.velocity, ends.tip.velocity, along) * pace;
    }
};

/// Hands out a course part by part. After its end, the blade is held where it stopped.
class CourseReader {
public:
    explicit CourseReader(const Course& course) : course_(course) {}

    /// When the current leg ends.
    double next_time() const {
        return leg_ < course_.legs.size() ? course_.legs[leg_].period.at(course_.share_of(leg_))
                                          : infinity;
    }

    LegPart take_until(double time) {
        if (leg_ == course_.legs.size())
            return {course_.legs.back().motion(), course_.last_share, 0, 0};
        const Leg& leg = course_.legs[leg_];
        const double start = taken_;
        double end = course_.share_of(leg_);
        if (time < next_time()) {
            taken_ = end =
                clamp((time - leg.period.start) / (leg.period.duration + tiny), start, end);
        } else {
            taken_ = 0;
            ++leg_;
        }
        return {leg.motion(), start, end - start, leg.period.pace};
    }

private:
    const Course& course_;
    std::size_t leg_ = 0;
    double taken_ = 0; ///< Of that leg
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

inline std::optional<Contact> parts_meet(const LegPart& mine, const LegPart& theirs, double radius,
                                         double their_radius) {
    const double speed = mine.speed() + theirs.speed();
    const double size =
        manhattan(mine.at(0).segment().span) + manhattan(theirs.at(0).segment().span);
    const double skin = skin_for(size, speed), reach = radius + their_radius + skin;
    for (double t = 0; t <= 1;) {
        const Ends own = mine.at(t), other = theirs.at(t);
        const Vec3 center = other.segment().at(0.5);
        const SegmentCore core{other.segment().span * 0.5};
        const Segment blade = shifted(own.segment(), -center);
        const Nearest nearest = core.first_of_equals(blade, core.nearest(blade));
        const double place = core.place_of(nearest.on_core);
        const double distance = length(nearest.offset), gap = distance - reach;
        if (has_arrived(gap, skin)) {
            const Vec3 velocity =
                mine.velocity_at(t, nearest.along) - theirs.velocity_at(t, (place + 1) / 2);
            Contact contact = touch(core, their_radius, nearest, t, {blade.span, velocity});
            contact.point = contact.point + center;
            return contact;
        }
        const BladePair pair{own, other, nearest.offset * (1 / distance), reach,
                             mine.acceleration() + theirs.acceleration()};
        const double window = past_the_end - t;
        const Vec3 tilt =
            pair.tilt(nearest.along > 0 && nearest.along < 1, std::abs(place) < 1 - negligible);
        const double step = std::max(
            {pair.time_apart(tilt, window), pair.time_apart({}, window), gap / (speed + tiny)});
        t = std::max(t + step, std::nextafter(t, infinity));
    }
    return std::nullopt;
}

inline std::optional<Contact> find_blade_contact(const Course& course, const Course& other) {
    CourseReader mine(course), theirs(other);
    for (double start = 0;;) {
        const double end = std::min(mine.next_time(), theirs.next_time());
        if (end == infinity)
            return std::nullopt;
        if (auto contact = parts_meet(mine.take_until(end), theirs.take_until(end), course.radius,
                                      other.radius)) {
            contact->t = std::min(start + (end - start) * contact->t, 1.0);
            return contact;
        }
        start = end;
    }
}
