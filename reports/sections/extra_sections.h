// Questions that only some runs ask. Each adds its tables, or nothing if no case bears on it.
#pragma once

#include "reports/model/results.h"
#include "reports/sections/document.h"

#define FRAMES_HEADING "Frames"
#define SUBMISSION_HEADING "Submission"
#define TRANSFERS_HEADING "Transfer paths"

typedef void Study(Document *document, const Testbed *testbed);

// Does it hold so many frames a second?
Study study_frames;
// What does it cost to submit, or to read back, after every step?
Study study_submission;
// Which way to the device and back is fastest?
Study study_transfers;
