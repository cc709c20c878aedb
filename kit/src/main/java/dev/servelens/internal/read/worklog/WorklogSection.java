package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.grammar.Theme;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import org.jspecify.annotations.Nullable;

/** A heading and what stands under it. The file as a whole is the section without a parent. */
final class WorklogSection {
  final @Nullable WorklogSection parent;
  final int level;
  final String title;
  final Origin origin;
  final Theme theme;

  /** The settings in force at the point that reading has reached. */
  Settings scope;

  int lastLine;

  WorklogSection(
      @Nullable WorklogSection parent, int level, String title, Origin origin, Theme theme) {
    this.parent = parent;
    this.level = level;
    this.title = title;
    this.origin = origin;
    this.theme = theme;
    this.scope = parent == null ? Settings.EMPTY : parent.scope;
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
}
