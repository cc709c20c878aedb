package dev.servelens.internal.diagnose;

import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import org.jspecify.annotations.Nullable;

/**
 * One attempt in a sweep: a server start or a run.
 *
 * @param origin of the evidence, for a job that was lost
 * @param evidence the quoted line, or empty
 */
public record Job(
    String name, Settings settings, Origin origin, String evidence, @Nullable Message advice) {}
