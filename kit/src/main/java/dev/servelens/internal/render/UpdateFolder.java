package dev.servelens.internal.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.servelens.internal.progress.UpdateContent;
import dev.servelens.internal.study.stored.StoredUpdate;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder of updates, which one writer holds at a time. An update appears whole, by one rename,
 * and is never touched again.
 */
final class UpdateFolder implements AutoCloseable {
  /** A file lock keeps other processes out, but not this one's other threads. */
  private static final Semaphore THREADS = new Semaphore(1);

  private static final String DRAFT = ".draft";

  /** What a writer that was killed may have left in its draft. */
  private static final Pattern DRAFTED =
      Pattern.compile("\\.?update\\.(?:html|md|json)(?:\\..+\\.tmp)?");

  private final Path folder;
  private final FileChannel lock;

  private UpdateFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /** Waits for any other writer. The system frees the lock of one that is killed. */
  static UpdateFolder open(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    THREADS.acquireUninterruptibly();
    FileChannel channel = null;
    try {
      channel =
          FileChannel.open(
              folder.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      channel.lock();
      return new UpdateFolder(folder, channel);
    } catch (IOException | RuntimeException e) {
      release(channel);
      throw e;
    }
  }

  /** The updates so far, in order. */
  List<StoredUpdate> history() throws IOException {
    List<StoredUpdate> history = new ArrayList<>();
    for (int number : numbers()) {
      history.add(
          StoredUpdate.read(
              folder.resolve(StoredUpdate.folderOf(number)).resolve(UpdateContent.JSON)));
    }
    return history;
  }

  int nextNumber() throws IOException {
    return Arrays.stream(numbers()).max().orElse(0) + 1;
  }

  void add(int number, Map<String, AtomicFiles.Content> files) throws IOException {
    Path draft = folder.resolve(DRAFT);
    if (Files.isDirectory(draft, LinkOption.NOFOLLOW_LINKS)) {
      List<Path> left;
      try (Stream<Path> listed = Files.list(draft)) {
        left = listed.toList();
      }
      OwnFiles.refuse(
          left.stream()
              .filter(file -> !DRAFTED.matcher(String.valueOf(file.getFileName())).matches())
              .toList());
      for (Path file : left) {
        Files.delete(file);
      }
    } else if (Files.exists(draft, LinkOption.NOFOLLOW_LINKS)) {
      OwnFiles.refuse(List.of(draft));
    }
    try (AtomicFiles staged = new AtomicFiles()) {
      staged.stageAll(draft, files);
      staged.commit();
    }
    Files.move(
        draft, folder.resolve(StoredUpdate.folderOf(number)), StandardCopyOption.ATOMIC_MOVE);
  }

  /** Writes a page or Markdown file beside the updates, unless it is there already. */
  void refresh(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    byte[] bytes = Seal.COMMENT.apply(text.getBytes(UTF_8));
    if (!Files.isRegularFile(file) || !Arrays.equals(Files.readAllBytes(file), bytes)) {
      AtomicFiles.write(file, out -> out.write(bytes));
    }
  }

  private int[] numbers() throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .flatMapToInt(
              entry -> StoredUpdate.numberOf(String.valueOf(entry.getFileName())).stream())
          .sorted()
          .toArray();
    }
  }

  @Override
  public void close() throws IOException {
    release(lock);
  }

  private static void release(@Nullable FileChannel channel) throws IOException {
    try {
      if (channel != null) {
        channel.close();
      }
    } finally {
      THREADS.release();
    }
  }
}
