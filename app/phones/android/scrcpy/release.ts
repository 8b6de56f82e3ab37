/** Genymobile's own release of the server. From 4.0 on the video is framed differently. */
export const scrcpyServer = {
  version: '3.3.4',
  url: 'https://github.com/Genymobile/scrcpy/releases/download/v3.3.4/scrcpy-server-v3.3.4',
  sha256: '8588238c9a5a00aa542906b6ec7e6d5541d9ffb9b5d0f6e1bc0e365e2303079e',
};
