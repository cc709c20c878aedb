package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;

/**
 * The root cause of a failed start or a crash.
 *
 * @param origin the line that holds the evidence
 * @param start the start's number in its file
 * @param evidence that line's message, shortened and with credentials masked
 * @param advice the fix, with the log's numbers filled in
 */
public record Failure(Origin origin, int start, Kind kind, String evidence, Message advice) {
  /** Why a server failed. */
  public enum Kind implements Coded {
    OOM,
    KV_TOO_SMALL,
    BAD_ARGUMENT,
    PORT_IN_USE,
    UNSUPPORTED_CONFIG,
    NCCL_TIMEOUT,
    DEVICE_LOST,
    ENGINE_DEAD,
    STALLED,
    OTHER;

    @Override
    public String labelPrefix() {
      return "vocab.failure";
    }

    @Override
    public Tone tone() {
      return Tone.BAD;
    }

    /**
     * Whether the settings caused it, so that it bounds what can be run. A mistyped flag does not.
     */
    public boolean causedBySettings() {
      return this == OOM || this == KV_TOO_SMALL || this == UNSUPPORTED_CONFIG;
    }
  }
}
