// rt/ext/exif/tags.c: tables of tags.
#include "rt/ext/exif/tags.h"

#include <stdlib.h>

// clang-format off
static const TagName main_names[] = {
    {0x000B, "ACDComment"}, {0x00FE, "NewSubFile"}, {0x00FF, "SubFile"}, {0x0100, "ImageWidth"},
    {0x0101, "ImageLength"}, {0x0102, "BitsPerSample"}, {0x0103, "Compression"}, {0x0106, "PhotometricInterpretation"},
    {0x010A, "FillOrder"}, {0x010D, "DocumentName"}, {0x010E, "ImageDescription"}, {0x010F, "Make"}, {0x0110, "Model"},
    {0x0111, "StripOffsets"}, {0x0112, "Orientation"}, {0x0115, "SamplesPerPixel"}, {0x0116, "RowsPerStrip"},
    {0x0117, "StripByteCounts"}, {0x0118, "MinSampleValue"}, {0x0119, "MaxSampleValue"}, {0x011A, "XResolution"},
    {0x011B, "YResolution"}, {0x011C, "PlanarConfiguration"}, {0x011D, "PageName"}, {0x011E, "XPosition"},
    {0x011F, "YPosition"}, {0x0120, "FreeOffsets"}, {0x0121, "FreeByteCounts"}, {0x0122, "GrayResponseUnit"},
    {0x0123, "GrayResponseCurve"}, {0x0124, "T4Options"}, {0x0125, "T6Options"}, {0x0128, "ResolutionUnit"},
    {0x0129, "PageNumber"}, {0x012D, "TransferFunction"}, {0x0131, "Software"}, {0x0132, "DateTime"},
    {0x013B, "Artist"}, {0x013C, "HostComputer"}, {0x013D, "Predictor"}, {0x013E, "WhitePoint"},
    {0x013F, "PrimaryChromaticities"}, {0x0140, "ColorMap"}, {0x0141, "HalfToneHints"}, {0x0142, "TileWidth"},
    {0x0143, "TileLength"}, {0x0144, "TileOffsets"}, {0x0145, "TileByteCounts"}, {0x014A, "SubIFD"}, {0x014C, "InkSet"},
    {0x014D, "InkNames"}, {0x014E, "NumberOfInks"}, {0x0150, "DotRange"}, {0x0151, "TargetPrinter"},
    {0x0152, "ExtraSample"}, {0x0153, "SampleFormat"}, {0x0154, "SMinSampleValue"}, {0x0155, "SMaxSampleValue"},
    {0x0156, "TransferRange"}, {0x0157, "ClipPath"}, {0x0158, "XClipPathUnits"}, {0x0159, "YClipPathUnits"},
    {0x015A, "Indexed"}, {0x015B, "JPEGTables"}, {0x015F, "OPIProxy"}, {0x0200, "JPEGProc"},
    {0x0201, "JPEGInterchangeFormat"}, {0x0202, "JPEGInterchangeFormatLength"}, {0x0203, "JPEGRestartInterval"},
    {0x0205, "JPEGLosslessPredictors"}, {0x0206, "JPEGPointTransforms"}, {0x0207, "JPEGQTables"},
    {0x0208, "JPEGDCTables"}, {0x0209, "JPEGACTables"}, {0x0211, "YCbCrCoefficients"}, {0x0212, "YCbCrSubSampling"},
    {0x0213, "YCbCrPositioning"}, {0x0214, "ReferenceBlackWhite"}, {0x02BC, "ExtensibleMetadataPlatform"},
    {0x0301, "Gamma"}, {0x0302, "ICCProfileDescriptor"}, {0x0303, "SRGBRenderingIntent"}, {0x0320, "ImageTitle"},
    {0x1000, "RelatedImageFileFormat"}, {0x5001, "ResolutionXUnit"}, {0x5002, "ResolutionYUnit"},
    {0x5003, "ResolutionXLengthUnit"}, {0x5004, "ResolutionYLengthUnit"}, {0x5005, "PrintFlags"},
    {0x5006, "PrintFlagsVersion"}, {0x5007, "PrintFlagsCrop"}, {0x5008, "PrintFlagsBleedWidth"},
    {0x5009, "PrintFlagsBleedWidthScale"}, {0x500A, "HalftoneLPI"}, {0x500B, "HalftoneLPIUnit"},
    {0x500C, "HalftoneDegree"}, {0x500D, "HalftoneShape"}, {0x500E, "HalftoneMisc"}, {0x500F, "HalftoneScreen"},
    {0x5010, "JPEGQuality"}, {0x5011, "GridSize"}, {0x5012, "ThumbnailFormat"}, {0x5013, "ThumbnailWidth"},
    {0x5014, "ThumbnailHeight"}, {0x5015, "ThumbnailColorDepth"}, {0x5016, "ThumbnailPlanes"},
    {0x5017, "ThumbnailRawBytes"}, {0x5018, "ThumbnailSize"}, {0x5019, "ThumbnailCompressedSize"},
    {0x501A, "ColorTransferFunction"}, {0x501B, "ThumbnailData"}, {0x5020, "ThumbnailImageWidth"},
    {0x5021, "ThumbnailImageHeight"}, {0x5022, "ThumbnailBitsPerSample"}, {0x5023, "ThumbnailCompression"},
    {0x5024, "ThumbnailPhotometricInterp"}, {0x5025, "ThumbnailImageDescription"}, {0x5026, "ThumbnailEquipMake"},
    {0x5027, "ThumbnailEquipModel"}, {0x5028, "ThumbnailStripOffsets"}, {0x5029, "ThumbnailOrientation"},
    {0x502A, "ThumbnailSamplesPerPixel"}, {0x502B, "ThumbnailRowsPerStrip"}, {0x502C, "ThumbnailStripBytesCount"},
    {0x502D, "ThumbnailResolutionX"}, {0x502E, "ThumbnailResolutionY"}, {0x502F, "ThumbnailPlanarConfig"},
    {0x5030, "ThumbnailResolutionUnit"}, {0x5031, "ThumbnailTransferFunction"}, {0x5032, "ThumbnailSoftwareUsed"},
    {0x5033, "ThumbnailDateTime"}, {0x5034, "ThumbnailArtist"}, {0x5035, "ThumbnailWhitePoint"},
    {0x5036, "ThumbnailPrimaryChromaticities"}, {0x5037, "ThumbnailYCbCrCoefficients"},
    {0x5038, "ThumbnailYCbCrSubsampling"}, {0x5039, "ThumbnailYCbCrPositioning"}, {0x503A, "ThumbnailRefBlackWhite"},
    {0x503B, "ThumbnailCopyRight"}, {0x5090, "LuminanceTable"}, {0x5091, "ChrominanceTable"}, {0x5100, "FrameDelay"},
    {0x5101, "LoopCount"}, {0x5110, "PixelUnit"}, {0x5111, "PixelPerUnitX"}, {0x5112, "PixelPerUnitY"},
    {0x5113, "PaletteHistogram"}, {0x800D, "ImageID"}, {0x80E3, "Matteing"}, {0x80E4, "DataType"},
    {0x80E5, "ImageDepth"}, {0x80E6, "TileDepth"}, {0x828D, "CFARepeatPatternDim"}, {0x828E, "CFAPattern"},
    {0x828F, "BatteryLevel"}, {0x8298, "Copyright"}, {0x829A, "ExposureTime"}, {0x829D, "FNumber"},
    {0x83BB, "IPTC/NAA"}, {0x84E3, "IT8RasterPadding"}, {0x84E5, "IT8ColorTable"}, {0x8649, "ImageResourceInformation"},
    {0x8769, "Exif_IFD_Pointer"}, {0x8773, "ICC_Profile"}, {0x8822, "ExposureProgram"}, {0x8824, "SpectralSensitivity"},
    {0x8825, "GPS_IFD_Pointer"}, {0x8827, "ISOSpeedRatings"}, {0x8828, "OECF"}, {0x9000, "ExifVersion"},
    {0x9003, "DateTimeOriginal"}, {0x9004, "DateTimeDigitized"}, {0x9010, "OffsetTime"}, {0x9011, "OffsetTimeOriginal"},
    {0x9012, "OffsetTimeDigitized"}, {0x9101, "ComponentsConfiguration"}, {0x9102, "CompressedBitsPerPixel"},
    {0x9201, "ShutterSpeedValue"}, {0x9202, "ApertureValue"}, {0x9203, "BrightnessValue"},
    {0x9204, "ExposureBiasValue"}, {0x9205, "MaxApertureValue"}, {0x9206, "SubjectDistance"}, {0x9207, "MeteringMode"},
    {0x9208, "LightSource"}, {0x9209, "Flash"}, {0x920A, "FocalLength"}, {0x920B, "FlashEnergy"},
    {0x920C, "SpatialFrequencyResponse"}, {0x920D, "Noise"}, {0x920E, "FocalPlaneXResolution"},
    {0x920F, "FocalPlaneYResolution"}, {0x9210, "FocalPlaneResolutionUnit"}, {0x9211, "ImageNumber"},
    {0x9212, "SecurityClassification"}, {0x9213, "ImageHistory"}, {0x9214, "SubjectLocation"},
    {0x9215, "ExposureIndex"}, {0x9216, "TIFF/EPStandardID"}, {0x9217, "SensingMethod"}, {0x923F, "StoNits"},
    {0x927C, "MakerNote"}, {0x9286, "UserComment"}, {0x9290, "SubSecTime"}, {0x9291, "SubSecTimeOriginal"},
    {0x9292, "SubSecTimeDigitized"}, {0x935C, "ImageSourceData"}, {0x9C9B, "Title"}, {0x9C9C, "Comments"},
    {0x9C9D, "Author"}, {0x9C9E, "Keywords"}, {0x9C9F, "Subject"}, {0xA000, "FlashPixVersion"}, {0xA001, "ColorSpace"},
    {0xA002, "ExifImageWidth"}, {0xA003, "ExifImageLength"}, {0xA004, "RelatedSoundFile"},
    {0xA005, "InteroperabilityOffset"}, {0xA20B, "FlashEnergy"}, {0xA20C, "SpatialFrequencyResponse"},
    {0xA20D, "Noise"}, {0xA20E, "FocalPlaneXResolution"}, {0xA20F, "FocalPlaneYResolution"},
    {0xA210, "FocalPlaneResolutionUnit"}, {0xA211, "ImageNumber"}, {0xA212, "SecurityClassification"},
    {0xA213, "ImageHistory"}, {0xA214, "SubjectLocation"}, {0xA215, "ExposureIndex"}, {0xA216, "TIFF/EPStandardID"},
    {0xA217, "SensingMethod"}, {0xA300, "FileSource"}, {0xA301, "SceneType"}, {0xA302, "CFAPattern"},
    {0xA401, "CustomRendered"}, {0xA402, "ExposureMode"}, {0xA403, "WhiteBalance"}, {0xA404, "DigitalZoomRatio"},
    {0xA405, "FocalLengthIn35mmFilm"}, {0xA406, "SceneCaptureType"}, {0xA407, "GainControl"}, {0xA408, "Contrast"},
    {0xA409, "Saturation"}, {0xA40A, "Sharpness"}, {0xA40B, "DeviceSettingDescription"},
    {0xA40C, "SubjectDistanceRange"}, {0xA420, "ImageUniqueID"}, {0xFFFE, "Computed value"}, {0xFFFF, "No tag value"},
};

static const TagName gps_names[] = {
    {0x0000, "GPSVersion"}, {0x0001, "GPSLatitudeRef"}, {0x0002, "GPSLatitude"}, {0x0003, "GPSLongitudeRef"},
    {0x0004, "GPSLongitude"}, {0x0005, "GPSAltitudeRef"}, {0x0006, "GPSAltitude"}, {0x0007, "GPSTimeStamp"},
    {0x0008, "GPSSatellites"}, {0x0009, "GPSStatus"}, {0x000A, "GPSMeasureMode"}, {0x000B, "GPSDOP"},
    {0x000C, "GPSSpeedRef"}, {0x000D, "GPSSpeed"}, {0x000E, "GPSTrackRef"}, {0x000F, "GPSTrack"},
    {0x0010, "GPSImgDirectionRef"}, {0x0011, "GPSImgDirection"}, {0x0012, "GPSMapDatum"},
    {0x0013, "GPSDestLatitudeRef"}, {0x0014, "GPSDestLatitude"}, {0x0015, "GPSDestLongitudeRef"},
    {0x0016, "GPSDestLongitude"}, {0x0017, "GPSDestBearingRef"}, {0x0018, "GPSDestBearing"},
    {0x0019, "GPSDestDistanceRef"}, {0x001A, "GPSDestDistance"}, {0x001B, "GPSProcessingMode"},
    {0x001C, "GPSAreaInformation"}, {0x001D, "GPSDateStamp"}, {0x001E, "GPSDifferential"}, {0xFFFE, "Computed value"},
    {0xFFFF, "No tag value"},
};

static const TagName interop_names[] = {
    {0x0001, "InterOperabilityIndex"}, {0x0002, "InterOperabilityVersion"}, {0x1000, "RelatedFileFormat"},
    {0x1001, "RelatedImageWidth"}, {0x1002, "RelatedImageHeight"}, {0xFFFE, "Computed value"}, {0xFFFF, "No tag value"},
};

static const TagName canon_names[] = {
    {0x0001, "ModeArray"}, {0x0004, "ImageInfo"}, {0x0006, "ImageType"}, {0x0007, "FirmwareVersion"},
    {0x0008, "ImageNumber"}, {0x0009, "OwnerName"}, {0x000C, "Camera"}, {0x000F, "CustomFunctions"},
    {0xFFFE, "Computed value"}, {0xFFFF, "No tag value"},
};

static const TagName casio_names[] = {
    {0x0001, "RecordingMode"}, {0x0002, "Quality"}, {0x0003, "FocusingMode"}, {0x0004, "FlashMode"},
    {0x0005, "FlashIntensity"}, {0x0006, "ObjectDistance"}, {0x0007, "WhiteBalance"}, {0x000A, "DigitalZoom"},
    {0x000B, "Sharpness"}, {0x000C, "Contrast"}, {0x000D, "Saturation"}, {0x0014, "CCDSensitivity"},
    {0xFFFE, "Computed value"}, {0xFFFF, "No tag value"},
};

static const TagName fujifilm_names[] = {
    {0x0000, "Version"}, {0x1000, "Quality"}, {0x1001, "Sharpness"}, {0x1002, "WhiteBalance"}, {0x1003, "Color"},
    {0x1004, "Tone"}, {0x1010, "FlashMode"}, {0x1011, "FlashStrength"}, {0x1020, "Macro"}, {0x1021, "FocusMode"},
    {0x1030, "SlowSync"}, {0x1031, "PictureMode"}, {0x1100, "ContTake"}, {0x1300, "BlurWarning"},
    {0x1301, "FocusWarning"}, {0x1302, "AEWarning "}, {0xFFFE, "Computed value"}, {0xFFFF, "No tag value"},
};

static const TagName nikon_names[] = {
    {0x0003, "Quality"}, {0x0004, "ColorMode"}, {0x0005, "ImageAdjustment"}, {0x0006, "CCDSensitivity"},
    {0x0007, "WhiteBalance"}, {0x0008, "Focus"}, {0x000A, "DigitalZoom"}, {0x000B, "Converter"},
    {0xFFFE, "Computed value"}, {0xFFFF, "No tag value"},
};

static const TagName nikon_990_names[] = {
    {0x0001, "Version"}, {0x0002, "ISOSetting"}, {0x0003, "ColorMode"}, {0x0004, "Quality"}, {0x0005, "WhiteBalance"},
    {0x0006, "ImageSharpening"}, {0x0007, "FocusMode"}, {0x0008, "FlashSetting"}, {0x000F, "ISOSelection"},
    {0x0010, "DataDump"}, {0x0080, "ImageAdjustment"}, {0x0082, "AuxiliaryLens"}, {0x0085, "ManualFocusDistance"},
    {0x0086, "DigitalZoom"}, {0x0088, "AFFocusPosition"}, {0xFFFE, "Computed value"}, {0xFFFF, "No tag value"},
};

static const TagName olympus_names[] = {
    {0x0200, "SpecialMode"}, {0x0201, "JPEGQuality"}, {0x0202, "Macro"}, {0x0204, "DigitalZoom"},
    {0x0207, "SoftwareRelease"}, {0x0208, "PictureInfo"}, {0x0209, "CameraId"}, {0x0F00, "DataDump"},
    {0xFFFE, "Computed value"}, {0xFFFF, "No tag value"},
};

static const TagName samsung_names[] = {
    {0x0001, "Version"}, {0x0021, "PictureWizard"}, {0x0030, "LocalLocationName"}, {0x0031, "LocationName"},
    {0x0035, "Preview"}, {0x0043, "CameraTemperature"}, {0xA001, "FirmwareName"}, {0xA003, "LensType"},
    {0xA004, "LensFirmware"}, {0xA010, "SensorAreas"}, {0xA011, "ColorSpace"}, {0xA012, "SmartRange"},
    {0xA013, "ExposureBiasValue"}, {0xA014, "ISO"}, {0xA018, "ExposureTime"}, {0xA019, "FNumber"},
    {0xA01A, "FocalLengthIn35mmFormat"}, {0xA020, "EncryptionKey"}, {0xA021, "WB_RGGBLevelsUncorrected"},
    {0xA022, "WB_RGGBLevelsAuto"}, {0xA023, "WB_RGGBLevelsIlluminator1"}, {0xA024, "WB_RGGBLevelsIlluminator2"},
    {0xA028, "WB_RGGBLevelsBlack"}, {0xA030, "ColorMatrix"}, {0xA031, "ColorMatrixSRGB"},
    {0xA032, "ColorMatrixAdobeRGB"}, {0xA040, "ToneCurve1"}, {0xA041, "ToneCurve2"}, {0xA042, "ToneCurve3"},
    {0xA043, "ToneCurve4"}, {0xFFFE, "Computed value"}, {0xFFFF, "No tag value"},
};

static const TagName panasonic_names[] = {
    {0x0001, "Quality"}, {0x0002, "FirmwareVersion"}, {0x0003, "WhiteBalance"}, {0x0007, "FocusMode"},
    {0x000F, "AFMode"}, {0x001A, "ImageStabilization"}, {0x001C, "Macro"}, {0x001F, "ShootingMode"}, {0x0020, "Audio"},
    {0x0021, "DataDump"}, {0x0023, "WhiteBalanceBias"}, {0x0024, "FlashBias"}, {0x0025, "InternalSerialNumber"},
    {0x0026, "ExifVersion"}, {0x0028, "ColorEffect"}, {0x0029, "TimeSincePowerOn"}, {0x002A, "BurstMode"},
    {0x002B, "SequenceNumber"}, {0x002C, "Contrast"}, {0x002D, "NoiseReduction"}, {0x002E, "SelfTimer"},
    {0x0030, "Rotation"}, {0x0031, "AFAssistLamp"}, {0x0032, "ColorMode"}, {0x0033, "BabyAge1"},
    {0x0034, "OpticalZoomMode"}, {0x0035, "ConversionLens"}, {0x0036, "TravelDay"}, {0x0039, "Contrast"},
    {0x003A, "WorldTimeLocation"}, {0x003B, "TextStamp1"}, {0x003C, "ProgramISO"}, {0x003D, "AdvancedSceneType"},
    {0x003E, "TextStamp2"}, {0x003F, "FacesDetected"}, {0x0040, "Saturation"}, {0x0041, "Sharpness"},
    {0x0042, "FilmMode"}, {0x0044, "ColorTempKelvin"}, {0x0045, "BracketSettings"}, {0x0046, "WBAdjustAB"},
    {0x0047, "WBAdjustGM"}, {0x0048, "FlashCurtain"}, {0x0049, "LongShutterNoiseReduction"}, {0x004B, "ImageWidth"},
    {0x004C, "ImageHeight"}, {0x004D, "AFPointPosition"}, {0x004E, "FaceDetInfo"}, {0x0051, "LensType"},
    {0x0052, "LensSerialNumber"}, {0x0053, "AccessoryType"}, {0x0054, "AccessorySerialNumber"}, {0x0059, "Transform1"},
    {0x005D, "IntelligentExposure"}, {0x0060, "LensFirmwareVersion"}, {0x0061, "FaceRecInfo"}, {0x0062, "FlashWarning"},
    {0x0065, "Title"}, {0x0066, "BabyName"}, {0x0067, "Location"}, {0x0069, "Country"}, {0x006B, "State"},
    {0x006D, "City"}, {0x006F, "Landmark"}, {0x0070, "IntelligentResolution"}, {0x0077, "BurstSheed"},
    {0x0079, "IntelligentDRange"}, {0x007C, "ClearRetouch"}, {0x0080, "City2"}, {0x0086, "ManometerPressure"},
    {0x0089, "PhotoStyle"}, {0x008A, "ShadingCompensation"}, {0x008C, "AccelerometerZ"}, {0x008D, "AccelerometerX"},
    {0x008E, "AccelerometerY"}, {0x008F, "CameraOrientation"}, {0x0090, "RollAngle"}, {0x0091, "PitchAngle"},
    {0x0093, "SweepPanoramaDirection"}, {0x0094, "PanoramaFieldOfView"}, {0x0096, "TimerRecording"},
    {0x009D, "InternalNDFilter"}, {0x009E, "HDR"}, {0x009F, "ShutterType"}, {0x00A3, "ClearRetouchValue"},
    {0x00AB, "TouchAE"}, {0x0E00, "PrintIM"}, {0x8000, "MakerNoteVersion"}, {0x8001, "SceneMode"},
    {0x8004, "WBRedLevel"}, {0x8005, "WBGreenLevel"}, {0x8006, "WBBlueLevel"}, {0x8007, "FlashFired"},
    {0x8008, "TextStamp3"}, {0x8009, "TextStamp4"}, {0x8010, "BabyAge2"}, {0x8012, "Transform2"},
    {0xFFFE, "Computed value"}, {0xFFFF, "No tag value"},
};

static const TagName dji_names[] = {
    {0x0001, "Make"}, {0x0003, "SpeedX"}, {0x0004, "SpeedY"}, {0x0005, "SpeedZ"}, {0x0006, "Pitch"}, {0x0007, "Yaw"},
    {0x0008, "Roll"}, {0x0009, "CameraPitch"}, {0x000A, "CameraYaw"}, {0x000B, "CameraRoll"},
    {0xFFFE, "Computed value"}, {0xFFFF, "No tag value"},
};

static const TagName sony_names[] = {
    {0x0102, "Quality"}, {0x0104, "FlashExposureComp"}, {0x0105, "Teleconverter"}, {0x0112, "WhiteBalanceFineTune"},
    {0x0114, "CameraSettings"}, {0x0115, "WhiteBalance"}, {0x0116, "ExtraInfo"}, {0x0E00, "PrintIM"},
    {0x1000, "MultiBurstMode"}, {0x1001, "MultiBurstImageWidth"}, {0x1002, "MultiBurstImageHeight"},
    {0x1003, "Panorama"}, {0x2001, "PreviewImage"}, {0x2002, "Rating"}, {0x2004, "Contrast"}, {0x2005, "Saturation"},
    {0x2006, "Sharpness"}, {0x2007, "Brightness"}, {0x2008, "LongExposureNoiseReduction"},
    {0x2009, "HighISONoiseReduction"}, {0x200A, "AutoHDR"}, {0x3000, "ShotInfo"}, {0xB000, "FileFormat"},
    {0xB001, "SonyModelID"}, {0xB020, "ColorReproduction"}, {0xB021, "ColorTemperature"},
    {0xB022, "ColorCompensationFilter"}, {0xB023, "SceneMode"}, {0xB024, "ZoneMatching"},
    {0xB025, "DynamicRangeOptimizer"}, {0xB026, "ImageStabilization"}, {0xB027, "LensID"}, {0xB028, "MinoltaMakerNote"},
    {0xB029, "ColorMode"}, {0xB02B, "FullImageSize"}, {0xB02C, "PreviewImageSize"}, {0xB040, "Macro"},
    {0xB041, "ExposureMode"}, {0xB042, "FocusMode"}, {0xB043, "AFMode"}, {0xB044, "AFIlluminator"},
    {0xB047, "JPEGQuality"}, {0xB048, "FlashLevel"}, {0xB049, "ReleaseMode"}, {0xB04A, "SequenceNumber"},
    {0xB04B, "AntiBlur"}, {0xB04E, "FocusMode"}, {0xB04F, "DynamicRangeOptimizer"}, {0xB050, "HighISONoiseReduction2"},
    {0xB052, "IntelligentAuto"}, {0xB054, "WhiteBalance2"}, {0xFFFE, "Computed value"}, {0xFFFF, "No tag value"},
};

static const TagName pentax_names[] = {
    {0x0000, "Version"}, {0x0001, "Mode"}, {0x0002, "PreviewResolution"}, {0x0003, "PreviewLength"},
    {0x0004, "PreviewOffset"}, {0x0005, "ModelID"}, {0x0006, "Date"}, {0x0007, "Time"}, {0x0008, "Quality"},
    {0x0009, "Size"}, {0x000C, "Flash"}, {0x000D, "Focus"}, {0x000E, "AFPoint"}, {0x000F, "AFPointInFocus"},
    {0x0012, "ExposureTime"}, {0x0013, "FNumber"}, {0x0014, "ISO"}, {0x0016, "ExposureCompensation"},
    {0x0017, "MeteringMode"}, {0x0018, "AutoBracketing"}, {0x0019, "WhiteBalance"}, {0x001A, "WhiteBalanceMode"},
    {0x001B, "BlueBalance"}, {0x001C, "RedBalance"}, {0x001D, "FocalLength"}, {0x001E, "DigitalZoom"},
    {0x001F, "Saturation"}, {0x0020, "Contrast"}, {0x0021, "Sharpness"}, {0x0022, "Location"}, {0x0023, "Hometown"},
    {0x0024, "Destination"}, {0x0025, "HometownDST"}, {0x0026, "DestinationDST"}, {0x0027, "DSPFirmwareVersion"},
    {0x0028, "CPUFirmwareVersion"}, {0x0029, "FrameNumber"}, {0x002D, "EffectiveLV"}, {0x0032, "ImageProcessing"},
    {0x0033, "PictureMode"}, {0x0034, "DriveMode"}, {0x0037, "ColorSpace"}, {0x0038, "ImageAreaOffset"},
    {0x0039, "RawImageSize"}, {0x003E, "PreviewImageBorders"}, {0x003F, "LensType"}, {0x0040, "SensitivityAdjust"},
    {0x0041, "DigitalFilter"}, {0x0047, "Temperature"}, {0x0048, "AELock"}, {0x0049, "NoiseReduction"},
    {0x004D, "FlashExposureCompensation"}, {0x004F, "ImageTone"}, {0x0050, "ColorTemperature"},
    {0x005C, "ShakeReduction"}, {0x005D, "ShutterCount"}, {0x0069, "DynamicRangeExpansion"},
    {0x0071, "HighISONoiseReduction"}, {0x0072, "AFAdjustment"}, {0x0200, "BlackPoint"}, {0x0201, "WhitePoint"},
    {0x0205, "ShotInfo"}, {0x0206, "AEInfo"}, {0x0207, "LensInfo"}, {0x0208, "FlashInfo"},
    {0x0209, "AEMeteringSegments"}, {0x020A, "FlashADump"}, {0x020B, "FlashBDump"}, {0x020D, "WB_RGGBLevelsDaylight"},
    {0x020E, "WB_RGGBLevelsShade"}, {0x020F, "WB_RGGBLevelsCloudy"}, {0x0210, "WB_RGGBLevelsTungsten"},
    {0x0211, "WB_RGGBLevelsFluorescentD"}, {0x0212, "WB_RGGBLevelsFluorescentN"}, {0x0213, "WB_RGGBLevelsFluorescentW"},
    {0x0214, "WB_RGGBLevelsFlash"}, {0x0215, "CameraInfo"}, {0x0216, "BatteryInfo"}, {0x021F, "AFInfo"},
    {0x0222, "ColorInfo"}, {0x0229, "SerialNumber"}, {0xFFFE, "Computed value"}, {0xFFFF, "No tag value"},
};

static const TagName ricoh_names[] = {
    {0x0001, "MakerNoteDataType"}, {0x0002, "Version"}, {0x0E00, "PrintImageMatchingInfo"},
    {0x2001, "RicohCameraInfoMakerNoteSubIFD"}, {0xFFFE, "Computed value"}, {0xFFFF, "No tag value"},
};
// clang-format on

#define TABLE(names) {names, COUNT_OF(names)}
#define SIGNED(text) text, sizeof(text) - 1

const TagTable exif_main_tags = TABLE(main_names), exif_gps_tags = TABLE(gps_names),
               exif_interop_tags = TABLE(interop_names);

static const Maker makers[] = {
    {"Canon", TABLE(canon_names), SIGNED(""), .order = ORDER_INTEL},
    {"CASIO", TABLE(casio_names), SIGNED(""), .order = ORDER_MOTOROLA},
    {"FUJIFILM", TABLE(fujifilm_names), SIGNED("FUJIFILM\x0C\0\0\0"), 12, ORDER_INTEL, .has_own_offsets = true},
    {"NIKON", TABLE(nikon_names), SIGNED("Nikon\0\1\0"), .header_size = 8},
    {"NIKON", TABLE(nikon_990_names), SIGNED(""), .header_size = 0},
    {"OLYMPUS OPTICAL CO.,LTD", TABLE(olympus_names), SIGNED("OLYMP\0\1\0"), .header_size = 8},
    {"SAMSUNG", TABLE(samsung_names), SIGNED(""), .header_size = 0},
    {"Panasonic", TABLE(panasonic_names), SIGNED("Panasonic\0\0\0"), .header_size = 12},
    {"DJI", TABLE(dji_names), SIGNED(""), .header_size = 0},
    {"SONY", TABLE(sony_names), SIGNED("SONY DSC \0\0\0"), .header_size = 12},
    {"SONY", TABLE(sony_names), SIGNED(""), .header_size = 0},
    {"PENTAX", TABLE(pentax_names), SIGNED("AOC\0"), .header_size = 6},
    {"RICOH", TABLE(ricoh_names), SIGNED("Ricoh"), 5, .order = ORDER_MOTOROLA},
    {"RICOH", TABLE(ricoh_names), SIGNED("RICOH"), 5, .order = ORDER_MOTOROLA},
};

static int compare_numbers(const void *left, const void *right) {
    return ((const TagName *)left)->number - ((const TagName *)right)->number;
}

const char *exif_tag_name(const TagTable *table, int64_t number) {
    TagName key = {.number = (uint16_t)number};
    const TagName *found = bsearch(&key, table->names, table->count, sizeof key, compare_numbers);
    return found && found->number == number ? found->name : NULL;
}

const Maker *exif_maker(const String *make, const String *note) {
    for (const Maker *maker = makers; make && maker < makers + COUNT_OF(makers); maker++) {
        if (string_is(make, maker->make) && note->length >= maker->signature_size &&
            strncmp(note->bytes, maker->signature, maker->signature_size) == 0)
            return maker;
    }
    return NULL;
}
