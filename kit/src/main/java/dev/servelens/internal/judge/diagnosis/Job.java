package dev.servelens.internal.judge.diagnosis;

import dev.servelens.internal.core.Message;
import dev.servelens.internal.core.Origin;
import dev.servelens.internal.core.Settings;
import org.jspecify.annotations.Nullable;

/**
 * One attempt in a sweep: a server start or a run.
 *
 * @param origin of the evidence, for a job that was lost
 * @param evidence the quoted line, or empty
 */
public record Job(
    String name, Settings settings, Origin origin, String evidence, @Nullable Message advice) {}
