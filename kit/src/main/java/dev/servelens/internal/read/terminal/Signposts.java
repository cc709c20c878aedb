package dev.servelens.internal.read.terminal;

import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The headings and labels that hold at a point of a text. A label ends where the next of its style
 * stands, provided that a result stood under it; else the next one stands within it.
 */
final class Signposts {
  private static final int DEEPEST = 16;

  private final List<Signpost> open = new ArrayList<>();
  private final Set<Integer> ended = new HashSet<>();
  private int lastResult;
  private @Nullable Signpost remark;
  private @Nullable Signpost lastRemark;
  private boolean counted;

  void accept(Signpost written) {
    Signpost next =
        isOtherSide(written)
            ? new Signpost(written.line(), Signpost.Kind.SIDE, 0, written.text())
            : written;
    switch (next.kind()) {
      case COUNTER -> counted = true;
      case REMARK -> remark = next;
      default -> {
        boolean load = isOfLoad(next);
        int from = replacedBy(next);
        while (from < open.size()
            && load
            && open.get(from).kind() == Signpost.Kind.LABEL
            && Vocabulary.stated(open.get(from).text()).isEmpty()) {
          from++;
        }
        List<Signpost> closed = open.subList(from, open.size());
        if (!load) {
          closed.stream().filter(this::hasResults).forEach(one -> ended.add(one.line()));
        }
        closed.clear();
        if (open.size() == DEEPEST) {
          open.remove(DEEPEST - 1);
        }
        open.add(next);
        remark = null;
        lastRemark = null;
      }
    }
  }

  /** The headings and labels that hold, the outermost first. */
  List<Signpost> open() {
    return List.copyOf(open);
  }

  /** Whether results stood under the one on this line, and another has taken its place. */
  boolean hasEndedAt(int line) {
    return ended.contains(line);
  }

  /** Whether the next result is announced as a repeat. */
  boolean isCounted() {
    return counted;
  }

  /** All that holds for a result which begins on this line. */
  List<Signpost> take(int line) {
    if (remark != null && !counted && isSibling(remark)) {
      open.set(open.size() - 1, new Signpost(remark.line(), Signpost.Kind.LABEL, 0, remark.text()));
    } else if (remark != null && !counted) {
      // A label's few words do not reach past a sentence of their own that introduces a result.
      if (remark.isSentence()) {
        open.removeIf(one -> one.kind() == Signpost.Kind.LABEL && hasResults(one));
      }
      if (lastRemark != null) {
        ended.add(lastRemark.line());
      }
      lastRemark = remark;
    }
    remark = null;
    counted = false;
    lastResult = line;
    return Stream.concat(open.stream(), Stream.ofNullable(lastRemark)).toList();
  }

  /** "16 users" changes the load, and leaves the server and its name as they were. */
  private static boolean isOfLoad(Signpost label) {
    Set<String> stated = Vocabulary.stated(label.text()).keySet();
    return !stated.isEmpty() && stated.stream().noneMatch(Setting::isOfServer);
  }

  /**
   * Whether a caption is, but for its colon, the like of the label that introduced the last result.
   */
  private boolean isSibling(Signpost caption) {
    if (lastRemark != null || open.isEmpty() || caption.isSentence() || isOfLoad(caption)) {
      return false;
    }
    Signpost last = open.get(open.size() - 1);
    return last.kind() == Signpost.Kind.LABEL && hasResults(last);
  }

  private boolean hasResults(Signpost signpost) {
    return signpost.line() <= lastResult;
  }

  /** A branch's name that follows the results of "This PR". */
  private boolean isOtherSide(Signpost next) {
    Signpost last = open.isEmpty() ? next : open.get(open.size() - 1);
    return last.kind() == Signpost.Kind.SIDE
        && hasResults(last)
        && next.kind() == Signpost.Kind.LABEL
        && !next.text().contains(" ")
        && Vocabulary.stated(next.text()).isEmpty();
  }

  private int replacedBy(Signpost next) {
    if (next.kind() == Signpost.Kind.HEADING) {
      return (int)
          open.stream()
              .takeWhile(one -> one.kind() == Signpost.Kind.HEADING && one.level() < next.level())
              .count();
    }
    for (int i = open.size() - 1; i >= 0; i--) {
      Signpost one = open.get(i);
      if (one.kind() == next.kind() && (hasResults(one) || one.isSide())) {
        return i;
      }
    }
    return open.size();
  }
}
