package dev.servelens.internal.study;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A fresh folder for each test, into which it writes the body of a pull request. */
abstract class PullRequest {
  Folder folder;

  @BeforeEach
  void open(@TempDir Path root) {
    folder = new Folder(root);
  }

  Folder note(String text) {
    return folder.with("issue.md", "# A change\n\n" + text.replace("\\n", "\n") + "\n");
  }
}
