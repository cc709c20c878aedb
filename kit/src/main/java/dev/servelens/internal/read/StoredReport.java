package dev.servelens.internal.read;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Message;

/**
 * A {@code report.json} or a progress update, in the current format.
 *
 * @param origin the file
 */
public record StoredReport(Origin origin, Json content) implements Fact {
  /** The format that is written. Every earlier one must stay readable. */
  public static final int FORMAT_VERSION = 1;

  /** Checks the version, and brings an earlier format up to date. */
  public static StoredReport of(Origin origin, Json content) {
    Json version = content.get("format_version");
    if (version.number() != FORMAT_VERSION) {
      throw new InputException(
          origin.atLine(version.line()),
          Message.of("study.version").with("found", version.text()).with("known", FORMAT_VERSION));
    }
    if (!content.isWhole() || !content.get("tables").isObject()) {
      throw new InputException(origin, Message.of("stored.damaged"));
    }
    return new StoredReport(origin, content);
  }
}
