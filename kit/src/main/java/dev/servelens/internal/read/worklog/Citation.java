package dev.servelens.internal.read.worklog;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;

/** A worklog's run, and the name of the result file that the text gives for it. */
public record Citation(Origin origin, String run, String file) implements Fact {}
