package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.Parsed;
import dev.servelens.internal.read.worklog.grammar.Theme;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;

/**
 * A sentence, heading, command or table row in its place in the worklog.
 *
 * @param theme of the nearest lead-in or heading that has one
 * @param group shared by the statements whose figures may belong to one run
 * @param name what the statement or its lead-in calls the run
 * @param scope the settings in force around it
 */
record Statement(
    Parsed parsed,
    Form form,
    WorklogSection section,
    Theme theme,
    int group,
    String name,
    Settings scope) {
  enum Form {
    HEADING,
    SENTENCE,
    ITEM,
    ROW,
    CODE
  }

  /** The settings of one of its figures. Another run's figure takes nothing of this server's. */
  Settings settingsOf(Claim claim) {
    if (!claim.isMeasured()) {
      return Settings.EMPTY;
    }
    boolean foreign = claim.stance() == Claim.Stance.QUOTED;
    Settings.Builder settings = Settings.builder();
    scope
        .entries()
        .forEach(
            (name, entry) -> {
              boolean server = Setting.partOf(name) == Setting.Part.SERVER;
              boolean changedHere =
                  claim.stance() != Claim.Stance.OWN
                      && section.level > 1
                      && entry.origin().line() >= section.origin.line()
                      && entry.origin().line() < claim.figure().origin().line();
              if (!claim.open().contains(name) && !(server && (foreign || changedHere))) {
                settings.put(name, entry);
              }
            });
    settings.putAll(claim.stated());
    boolean ofLoad =
        claim.figure().metric().unit() != Unit.TOKENS && claim.figure().metric().unit() != Unit.GIB;
    if (settings.has(Setting.INPUT_LEN)
        || settings.has(Setting.DEPTH)
        || !(ofLoad || form == Form.ROW)) {
      settings.remove(Claim.CONTEXT);
    }
    return settings.build();
  }

  Statement within(Settings other) {
    return new Statement(parsed, form, section, theme, group, name, other);
  }

  /** Whether it tells of something that was only planned or supposed. */
  boolean isUnreal() {
    return theme.isUnmeasured() || parsed.has(Sense.SUPPOSED);
  }

  /** Whether it says that a server failed to start, or died. */
  boolean tellsOfFailure() {
    if (theme.isUnmeasured() || form == Form.HEADING) {
      return false;
    }
    boolean placed = form == Form.ROW || !parsed.settings().isEmpty();
    String cause = parsed.cue(Sense.CAUSE);
    boolean fatal =
        cause.equals("oom") || cause.equals("engine_dead") || cause.equals("kv_too_small");
    return parsed.cue(Sense.FAILED).equals("start")
        || (parsed.cue(Sense.FAILED).equals("cause") && placed)
        || (parsed.has(Sense.FAILED) && !cause.isEmpty())
        || (placed && fatal && theme != Theme.NOTES);
  }
}
