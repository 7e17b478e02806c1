// Passes a point's words on, as floats if the target blends.
#if TARGET_FORMAT == 0
#define DECLARE(k, passed, color) flat in WORDS passed; layout(location = k) out WORDS color;
#define WRITE(k, passed, color) color = passed;
#else
#define DECLARE(k, passed, color) flat in WORDS passed; layout(location = k) out FLOATS color;
#define WRITE(k, passed, color) color = uintBitsToFloat(passed);
#endif
OUTPUTS(DECLARE)

void main()
{
    OUTPUTS(WRITE)
}
