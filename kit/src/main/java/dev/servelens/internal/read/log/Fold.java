package dev.servelens.internal.read.log;

import dev.servelens.internal.core.Origin;
import dev.servelens.internal.core.Start;
import dev.servelens.internal.read.flags.Engines;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a file's hits in order and assigns each to its start. */
final class Fold {
  private final Origin file;
  private final Calendar calendar;
  private final @Nullable String likelyEngine;
  private final List<Start> starts = new ArrayList<>();
  private Draft current;

  /** Lines that a coming start printed before the one that opens it. */
  private @Nullable Draft coming;

  private int opened;
  private int unread;
  private int firstUnread;
  private boolean console;

  /** {@code likelyEngine} is what the file's head suggests, for lines that name no engine. */
  Fold(Origin file, ZoneId zone, @Nullable String likelyEngine) {
    this.file = file;
    this.calendar = new Calendar(zone);
    this.likelyEngine = likelyEngine;
    this.current = new Draft();
    if (Engines.OLLAMA.equals(likelyEngine)) {
      current.name(Engines.OLLAMA);
    }
  }

  void accept(Hit hit, int line) {
    hit.place(file.atLine(line), calendar);
    switch (hit.rule().role()) {
      case OPENING -> opening(hit);
      case EARLY -> apply(hit, current.isUnderWay() && !current.hosts(hit) ? coming() : current);
      case LOADING -> {
        if (current.accepts(hit) && (!current.isSettled() || current.is(Engines.OLLAMA))) {
          apply(hit, current);
        }
      }
      case ANYTIME -> apply(hit, current);
      case REFUSAL -> refusal(hit);
      case CONSOLE -> console = true;
      case UNREAD -> firstUnread = unread++ == 0 ? line : firstUnread;
    }
  }

  private void opening(Hit hit) {
    boolean foreign = current.number() == 0 || !current.accepts(hit);
    if (!current.hosts(hit) && (foreign || hit.rule().opens(hit, current))) {
      Draft next = launch(hit);
      if (next != current) {
        close(current);
        current = next;
      }
    }
    apply(hit, current);
  }

  /** A refused launch beside a server that is running must not take that server's later lines. */
  private void refusal(Hit hit) {
    if (current.number() > 0 && !current.hasServed() && coming == null && !current.isRefused()) {
      apply(hit, current);
      return;
    }
    Draft refused = launch(hit);
    apply(hit, refused);
    if (refused != current) {
      close(refused);
    }
  }

  /** The next start, with whatever it printed before this line. */
  private Draft launch(Hit hit) {
    Draft early = current.number() == 0 && !current.isUnderWay() ? current : coming;
    coming = null;
    Draft next = early != null && early.accepts(hit) && !early.hosts(hit) ? early : new Draft();
    next.open(++opened);
    return next;
  }

  private Draft coming() {
    if (coming == null) {
      coming = new Draft();
    }
    return coming;
  }

  private static void apply(Hit hit, Draft start) {
    start.see(hit);
    hit.rule().apply(hit, start);
  }

  private void close(Draft draft) {
    draft.finish(likelyEngine).ifPresent(starts::add);
  }

  /** The starts in order. The last lasted until the last line of the tail that has a time. */
  List<Start> finish(String tail) {
    List<String> lines = tail.lines().toList();
    for (int i = lines.size() - 1; i >= 0 && coming == null; i--) {
      Stamp stamp = calendar.place(Stamp.find(lines.get(i), Draft.LONGEST_PREFIX));
      if (stamp != null && current.window().extend(stamp)) {
        break;
      }
    }
    close(current);
    starts.sort(Comparator.comparingInt(Start::number));
    return starts;
  }

  int unread() {
    return unread;
  }

  int firstUnread() {
    return firstUnread;
  }

  boolean sawConsole() {
    return console;
  }
}
