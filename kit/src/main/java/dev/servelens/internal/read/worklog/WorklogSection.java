package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.grammar.Frame;
import dev.servelens.internal.read.worklog.grammar.Theme;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A heading and what stands under it. The file as a whole is the section without a parent. */
final class WorklogSection {
  private static final Pattern ILLUSTRATION =
      Pattern.compile(
          "(?i)\\b(?:examples?|(?:sample|typical|expected) (?:output|result|report|run|performance)s?"
              + "|(?:output|results?|file) (?:format|schema)|^\\W*+usage|quick ?start|published|literature|related work"
              + "|(?:reported|claimed) by|(?:vendor|official|community|third.party)(?:'s)? (?:number|figure|result|claim)s?"
              + "|^\\W*+(?:estimated|projected|theoretical|extrapolated)|projections?|what to expect|for reference)\\b"
              + "|示例|样例|输出格式|官方数据|理论值|预估");

  final @Nullable WorklogSection parent;
  final int level;
  final String title;
  final Origin origin;
  final Theme theme;

  /** The settings in force at the point that reading has reached. */
  Settings scope;

  /** What its heading says about the numbers under it. */
  Frame frame = Frame.NONE;

  int lastLine;

  /** Whether a result stands in it. */
  boolean measured;

  /**
   * What it says of starting a server or a client, as do its closed subsections without results.
   */
  final List<Settings> commands = new ArrayList<>();

  WorklogSection(
      @Nullable WorklogSection parent, int level, String title, Origin origin, Theme theme) {
    this.parent = parent;
    this.level = level;
    this.title = title;
    this.origin = origin;
    this.theme = theme;
    this.scope = parent == null ? Settings.EMPTY : parent.scope;
  }

  /**
   * A subsection that only starts a server or a client sets up the sections after it. Several such
   * are alternatives, and give only what they agree on.
   */
  void takeCommandsOf(WorklogSection closed) {
    measured |= closed.measured;
    if (!closed.measured && !closed.commands.isEmpty() && !closed.isIllustration()) {
      Settings before = Setups.agreed(commands);
      commands.addAll(closed.commands);
      Settings agreed = Setups.agreed(commands).only(Setting::isCanonical);
      Settings kept = scope.only(name -> !before.has(name) || agreed.has(name));
      scope = Setups.agreed(List.of(agreed, kept));
    }
  }

  /** Its own theme, else the nearest above it. A document's title announces nothing. */
  Theme governingTheme() {
    if (parent == null || level == 1) {
      return Theme.NONE;
    }
    return theme != Theme.NONE ? theme : parent.governingTheme();
  }

  /** Its title; "Results" tells no sections apart, so such a one follows the heading above it. */
  String name() {
    boolean generic = theme != Theme.NONE && title.length() < 16;
    return generic && parent != null && parent.level > 1 ? parent.title + ", " + title : title;
  }

  /** Whether it shows what results look like, or what others found. */
  boolean isIllustration() {
    return parent != null && level > 1 && (announcesIllustration(title) || parent.isIllustration());
  }

  static boolean announcesIllustration(String words) {
    return ILLUSTRATION.matcher(words).find();
  }
}
