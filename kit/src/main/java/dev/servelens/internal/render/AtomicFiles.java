package dev.servelens.internal.render;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * Writes a set of files so that a full disk or a kill leaves the earlier ones whole: each is
 * written beside its target, and none is renamed into place until all are complete.
 */
public final class AtomicFiles implements AutoCloseable {
  /** Produces one file's bytes. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private final Map<Path, Path> staged = Collections.synchronizedMap(new LinkedHashMap<>());

  /** Writes one file. */
  public static void write(Path target, Content content) throws IOException {
    try (AtomicFiles files = new AtomicFiles()) {
      files.stage(target, content);
      files.commit();
    }
  }

  public static Content text(String text) {
    return out -> out.write(text.getBytes(StandardCharsets.UTF_8));
  }

  /**
   * Writes the content under a hidden name, which folder walks pass over. Threads may call it at
   * once.
   */
  public void stage(Path target, Content content) throws IOException {
    Path folder = Objects.requireNonNull(target.toAbsolutePath().getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path draft = folder.resolve("." + target.getFileName() + "." + UUID.randomUUID() + ".tmp");
    staged.put(draft, target);
    try (FileChannel channel =
        FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      OutputStream out =
          new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16) {
            @Override
            public void close() throws IOException {
              flush();
            }
          };
      content.writeTo(out);
      out.flush();
      channel.force(false);
    }
  }

  /** Renames every staged file into place. */
  public void commit() throws IOException {
    for (Map.Entry<Path, Path> file : staged.entrySet()) {
      Files.move(file.getKey(), file.getValue(), StandardCopyOption.ATOMIC_MOVE);
    }
    staged.clear();
  }

  /** Removes whatever was staged and not committed. */
  @Override
  public void close() throws IOException {
    for (Path draft : staged.keySet()) {
      Files.deleteIfExists(draft);
    }
  }
}
