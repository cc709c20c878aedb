package dev.servelens.internal.progress;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.vocabulary.Measure;
import java.util.List;
import java.util.Optional;

/**
 * What one update has to tell.
 *
 * @param decisive the attempt behind the trend or, without a change, that of the same configuration
 * @param news the runs, starts and worklog entries that no earlier update had
 * @param seen their fingerprints
 * @param pending the fingerprints of the runs that the next update is to judge again
 */
public record Step(
    Trend trend,
    Standing standing,
    List<Measure> measures,
    List<Attempt> attempts,
    Optional<Attempt> decisive,
    List<Fact> news,
    List<String> seen,
    List<String> pending) {}
