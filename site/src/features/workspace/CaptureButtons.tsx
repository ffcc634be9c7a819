import { gettext } from "../../i18n";
import { VIDEO_SECONDS } from "../../session/capture";
import { Button } from "../../ui/controls";
import { useSession } from "./context";

export function CaptureButtons() {
  const { stage, runs, capture } = useSession();
  const isDisabled =
    stage.loading.value.type !== "ready" ||
    !runs.currentRun.value ||
    runs.isChecking.value ||
    capture.isRecording.value;
  return (
    <div class="capture-buttons">
      <Button
        icon="camera"
        label={gettext("Save a picture")}
        isDisabled={isDisabled}
        onClick={capture.saveScreenshot}
      />
      <Button
        icon="video"
        label={gettext("Record a {seconds}-second video", { seconds: VIDEO_SECONDS })}
        isDisabled={isDisabled}
        onClick={capture.recordVideo}
      />
      <Button
        icon="gif"
        label={gettext("Record a {seconds}-second GIF", { seconds: VIDEO_SECONDS })}
        isDisabled={isDisabled}
        onClick={capture.recordGif}
      />
    </div>
  );
}
