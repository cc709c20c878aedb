package dev.servelens.internal.read.log;

import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Engines;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a file's hits in order and assigns each to its start. */
final class Fold {
  private final Origin file;
  private final Calendar calendar;
  private final Continuations continuations;
  private final String head;
  private final boolean ofServer;
  private final List<Start> starts = new ArrayList<>();
  private StartDraft current;

  /** Lines that a coming start printed before the one that opens it. */
  private @Nullable StartDraft coming;

  private int opened;
  private int unread;
  private int firstUnread;
  private boolean begun;
  private boolean console;
  private boolean collided;

  /** {@code ofServer} says that the lines are known to be a server's. */
  Fold(Source source, ZoneId zone, boolean ofServer) throws IOException {
    this.ofServer = ofServer;
    this.file = source.origin(0);
    this.continuations = new Continuations(source);
    this.calendar = new Calendar(zone);
    this.head = source.headText();
    this.current = new StartDraft();
  }

  void accept(Hit found, int line) {
    if (!begun) {
      begin(found.rule().engine());
    }
    Hit hit = found;
    if (found.rule().isContinued() && Continuations.opens(found.text())) {
      String whole = found.text() + continuations.after(line);
      hit = Objects.requireNonNullElse(found.rule().read(whole), found);
    }
    hit.place(file.atLine(line), calendar);
    switch (hit.rule().role()) {
      case OPENING, LEADING -> opening(hit);
      case EARLY -> apply(hit, current.isPast(hit) ? coming() : current);
      case LOADING -> loading(hit);
      case ANYTIME -> anytime(hit);
      case REFUSAL -> refusal(hit, current.is(Engines.TRTLLM) && !current.isUnderWay());
      case COLLISION -> collision(hit);
      case CONSOLE -> console();
      case UNREAD -> firstUnread = unread++ == 0 ? line : firstUnread;
    }
  }

  /** Ollama's log may open with the lines of the llama.cpp inside it, or with any program's. */
  private void begin(@Nullable String engine) {
    begun = true;
    if ((engine == null || engine.equals(Engines.LLAMA_CPP)) && Signatures.isOllama(head)) {
      current.name(Engines.OLLAMA);
    }
  }

  private void opening(Hit hit) {
    boolean foreign = current.number() == 0 || !current.accepts(hit);
    if (!current.hosts(hit) && (foreign || hit.rule().opens(hit, current))) {
      StartDraft next = launch(hit);
      if (next != current) {
        close(current);
        current = next;
      }
      collided = false;
    }
    apply(hit, current);
  }

  private void loading(Hit hit) {
    if (current.accepts(hit) && (!current.isSettled() || current.is(Engines.OLLAMA))) {
      apply(hit, current);
    }
  }

  /** A server that is still at work was not about to be replaced; a client printed those lines. */
  private void anytime(Hit hit) {
    if (hit.rule().engine() != null) {
      coming = null;
    }
    apply(hit, current);
  }

  /** Every rank and traceback repeats the error, so one launch is counted until a start opens. */
  private void collision(Hit hit) {
    if (!collided) {
      refusal(hit, !current.hasServed() && coming == null);
    }
    collided = true;
  }

  /** A refused launch beside a server that is running must not take that server's later lines. */
  private void refusal(Hit hit, boolean ofCurrent) {
    StartDraft refused = ofCurrent && current.number() > 0 ? current : launch(hit);
    apply(hit, refused);
    if (refused != current) {
      close(refused);
    }
  }

  /**
   * {@code trtllm-bench} runs its engine in its own process, and only its results show that it ran.
   */
  private void console() {
    console = true;
    if (current.is(Engines.TRTLLM) && current.isUnderWay()) {
      current.ready();
    }
  }

  /** The next start, with whatever it printed before this line. */
  private StartDraft launch(Hit hit) {
    StartDraft early = current.number() == 0 && !current.isUnderWay() ? current : coming;
    coming = null;
    boolean leads = hit.rule().role() == Rule.Role.LEADING;
    StartDraft next = early != null && !leads && early.accepts(hit) ? early : new StartDraft();
    next.open(++opened);
    return next;
  }

  private StartDraft coming() {
    if (coming == null) {
      coming = new StartDraft();
    }
    return coming;
  }

  private static void apply(Hit hit, StartDraft start) {
    start.see(hit);
    hit.rule().apply(hit, start);
    start.traceback.see(hit);
  }

  private void close(StartDraft draft) {
    draft.finish(head, ofServer).ifPresent(starts::add);
  }

  /** The starts in order. The last lasted until the last line of the tail that has a time. */
  List<Start> finish(List<String> lines) {
    for (int i = lines.size() - 1; i >= 0 && coming == null; i--) {
      Stamp stamp = calendar.place(Stamp.find(lines.get(i), StartDraft.LONGEST_PREFIX));
      if (stamp != null && current.window.extend(stamp)) {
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
